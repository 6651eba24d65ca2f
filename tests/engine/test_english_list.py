import pytest

from engine import Play, TileSet, gcg
from engine.wordlist import Verdict, free_list
from engine.wordlist.free import notices
from engine.wordlist.unsuggested import offends

ENGLISH = free_list(TileSet.for_language("en"))


def listed(words):
    with ENGLISH.graph() as graph:
        return [word for word in words if graph.verdict(word) is Verdict.LISTED]


def test_the_words_of_club_players_are_in_and_names_and_abbreviations_out():
    club = ["EA", "IO", "JA", "QIN", "ZO"]
    assert listed([*club, "LONDON", "SHAKESPEARE", "EUROPE", "KG", "MPH", "ETC", "NATO"]) == club


@pytest.mark.parametrize("word", ["MINGE", "GYPPY", "KNOBHEADS", "LEZZA", "NIGGAZ", "MOFFIE"])
def test_its_obscenities_stand_a_challenge_but_are_not_suggested(word):
    assert listed([word])
    assert offends("en")(word)


def test_both_sources_have_their_notice():
    assert all(name in notices("en") for name in ("Letterpress", "CC0", "Sindre Sorhus", "Kevin Atkinson"))


def test_it_knows_97_in_100_real_plays(shared):
    games = [gcg.loads(path.read_bytes()).game for path in sorted((shared / "records").glob("en-*.gcg"))]
    plays = [
        [word.text for word in turn.words]
        for game in games
        for index, turn in enumerate(game.turns)
        if isinstance(turn.event, Play) and index not in game.withdrawn
    ]
    known = set(listed({word for words in plays for word in words}))
    assert round(sum(map(known.issuperset, plays)) / len(plays), 2) >= 0.97
