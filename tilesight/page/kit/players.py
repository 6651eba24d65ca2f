"""A player's colour and sign. Inside an element of the class `ts-seat-N`, CSS has them as `--ts-seat…`."""

from collections.abc import Sequence
from html import escape

from engine import Game
from tilesight.exports.seats import BY_SEAT
from tilesight.page.context import Page
from tilesight.people import seat_colours

SIGN_HTML = '<i class="ts-sign" aria-hidden="true"></i>'


def colours(page: Page, game_id: str | None = None) -> list[int]:
    """By seat, for a stored game or the open one."""
    game_id = game_id or (page.table.id if page.has_game else None)
    return seat_colours(page.site.store.people.of_game(game_id) if game_id else {})


def seat_class(seat: int | None) -> str:
    """For a seat of the open game."""
    return "" if seat is None else f"ts-seat-{seat}"


def name_html(name: str, seat: int) -> str:
    """The name in the colour of its seat in the open game, after its sign."""
    return _coloured(name, seat_class(seat))


def person_html(name: str, colour: int) -> str:
    """Likewise, in a colour that does not depend on the open game."""
    return _coloured(name, f"ts-colour-{colour}")


def standings_html(game: Game, colours: Sequence[int] = BY_SEAT) -> str:
    """A line for each player, with their total; a star marks who has won."""
    winners = game.winners
    lines = "".join(
        f"<li>{person_html(name, colours[seat])}<b>{'★ ' * (seat in winners)}{total}</b></li>"
        for seat, (name, total) in enumerate(zip(game.players, game.totals, strict=True))
    )
    return f'<ul class="ts-scores">{lines}</ul>'


def colour_style(colours: Sequence[int]) -> str:
    """The CSS that gives each seat of the open game its colour out of `people.css`."""
    seats = {f'.ts-seat-{seat}, [class*="st-key-seat-{seat}"]': each for seat, each in enumerate(colours)}
    return "".join(
        f"{selector} {{ --ts-sign: var(--ts-colour-{colour}-sign);"
        + "".join(
            f" --ts-seat{tone}: var(--ts-colour-{colour}{tone});" for tone in ("", "-ink", "-wash", "-tile")
        )
        + " }"
        for selector, colour in ({f".ts-colour-{each}": each for each in BY_SEAT} | seats).items()
    )


def _coloured(name: str, style: str) -> str:
    return f'<span class="ts-player {style}" translate="no">{SIGN_HTML}{escape(name)}</span>'
