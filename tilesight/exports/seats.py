"""The four colours and signs of players, for pictures and files. The page has them in `people.css`."""

COLOURS = ("#3f82e8", "#dd661a", "#a564d9", "#11949f")
"""Mid tones, for lines and signs on a light or a dark ground."""
SIGNS = ("●", "■", "▲", "◆")
"""So that colour is never the only sign."""
BY_SEAT = range(len(COLOURS))
"""Who has which, where nothing is known of the people."""
