"""The page to print and to pass around. On a screen it also replays the game.

It has no script, as the previews of mail and chat apps run none: each step is a radio button.
"""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple

from engine import Game, Play, Square, Tile
from engine.tiles import Rack
from tilesight.exports import seats
from tilesight.exports.sheets import PRINT_STYLE, board_html, game_html
from tilesight.i18n import Translator, game_words

_STYLE = """
@media print { .replay { display: none; } }
.replay { margin-bottom: 1.5rem; border-bottom: 1px solid #bbb; text-align: center; }
.replay input { position: fixed; top: 0; left: 0; opacity: 0; }
.replay input:not(:checked) + section { display: none; }
.replay .board { margin: 0 auto 0.6rem; }
.replay p { margin: 0.5em 0; }
.replay section > div:last-child { min-height: 10em; }
.new { background: #ffd23d; outline: 2px solid #111; outline-offset: -2px; }
.steps { display: flex; gap: 0.4rem; }
.steps > * { flex: 1; padding: 0.9em 0.3em; border-radius: 0.5em; background: #e1e8e4; font-weight: bold; }
.steps label { cursor: pointer; }
.steps span { opacity: 0.4; }
.replay input:focus-visible + section .steps { outline: 2px solid #111; }
"""


class Remark(NamedTuple):
    """What the review says of a move."""

    words: str
    rack: Rack
    better: Mapping[Square, Tile]


def printable_page(
    game: Game,
    t: Translator,
    colours: Sequence[int] = seats.BY_SEAT,
    remarks: Mapping[int, Remark] | None = None,
) -> bytes:
    """One HTML file with the result, the score sheet and the last position. It loads nothing else."""
    title = escape(" – ".join(game.players))
    times = [event.time for event in game.events if event.time is not None]
    facts = [*map(t.moment, times[:1]), game_words.tile_set_name(game.rules.tiles, t)]
    steps = "".join(
        step for index in range(len(game.turns)) for step in _steps(game, index, remarks or {}, t)
    )
    return f"""<!doctype html>
<html lang="{t.language}"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{title}</title><style>{PRINT_STYLE}{_STYLE}</style>
<h1>{title}</h1><p>{escape(" · ".join(facts))}</p>
{f'<div class="replay">{steps}</div>' if steps else ""}
{game_html(game, t, colours)}
</html>
""".encode(errors="replace")


def _steps(game: Game, index: int, remarks: Mapping[int, Remark], t: Translator) -> Iterator[str]:
    """The turn as it was played, and the better play if there was one."""
    turn, remark = game.turns[index], remarks.get(index, Remark("", (), {}))
    line = escape(game_words.line(game, index, t))
    totals = " · ".join(f"{name} {total}" for name, total in zip(game.players, turn.totals, strict=True))
    said = "".join(f"<p>{escape(text)}</p>" for text in (totals, " ".join(remark.rack), remark.words) if text)
    ways = "".join(
        f'<label for="turn-{to}">{escape(label)}</label>'
        if 0 <= to < len(game.turns)
        else f"<span>{escape(label)}</span>"
        for label, to in ((t("review.previous"), index - 1), (t("review.next"), index + 1))
    )

    def step(name: str, board: str, other: str, label: str) -> str:
        switch = f'<p class="steps"><label for="{other}-{index}">{escape(label)}</label></p>'
        checked = " checked" * (name == "turn" and not index)
        return (
            f'<input type="radio" name="step" id="{name}-{index}" aria-label="{line}"{checked}>'
            f'<section>{board}<div class="steps">{ways}</div>'
            f"<div><p><b>{line}</b></p>{said}{switch * bool(remark.better)}</div></section>\n"
        )

    laid = turn.event.tiles if isinstance(turn.event, Play) else {}
    yield step("turn", board_html(turn.board, game.rules, laid), "better", t("lesson.show_better"))
    if remark.better:
        board = board_html(turn.before.board.with_tiles(remark.better), game.rules, remark.better)
        yield step("better", board, "turn", t("lesson.show_played"))
