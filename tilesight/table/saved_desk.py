"""A desk as JSON. Stored games depend on these names: add to them, change none."""

import json
from collections.abc import Iterable
from typing import Any

from engine import Board, Join, Square, TilesightError
from engine.serial import DAMAGE, event_from_dict, event_to_dict
from tilesight.store import Waiting
from tilesight.table.desk import Desk
from tilesight.table.draft import Draft, DraftPlay
from tilesight.table.joining import JoinForm
from tilesight.table.positions import Position, Seen


def to_waiting(desk: Desk, earlier: Desk) -> Waiting:
    data = {
        "taken": desk.taken,
        "queued": desk.queued,
        "drafts": list(map(_plain_draft, desk.drafts)),
        "join": _plain_join(desk.join),
        "forms": dict(desk.forms),
        "declined": sorted(desk.declined),
        "withheld": _names(desk.withheld),
        "positions": list(map(_plain_position, desk.seen.positions)),
        "changed_at": desk.seen.changed_at,
        "habit": desk.seen.habit,
        "clock_held_by": desk.clock_held_by,
    }
    text = None if desk == Desk() else json.dumps(data, separators=(",", ":"))
    return Waiting(desk.open_photo, text, earlier.photos - desk.photos)


def desk_from(open_photo: str | None, text: str | None) -> Desk:
    try:
        data = json.loads(text or "")
        seen = Seen(
            positions=tuple(map(_position, data.get("positions", ()))),
            changed_at=float(data.get("changed_at", 0)),
            habit=tuple(data.get("habit", ())),
        )
        return Desk(
            open_photo=open_photo,
            taken=float(data["taken"]),
            queued=tuple(data.get("queued", ())),
            drafts=tuple(map(_draft, data["drafts"])),
            join=_join(data["join"]),
            forms=dict(data.get("forms", {})),
            declined=frozenset(data.get("declined", ())),
            withheld=_squares(data.get("withheld", ())),
            seen=seen,
            clock_held_by=data.get("clock_held_by"),
        )
    except (*DAMAGE, TilesightError):  # none, or a damaged one, which must not keep the game from opening
        return Desk(open_photo=open_photo)


def plain_board(board: Board) -> dict[str, Any]:
    return event_to_dict(Join(board))


def board_from(data: Any) -> Board:
    event = event_from_dict(data)
    return event.board if isinstance(event, Join) else Board()


def _names(squares: Iterable[Square]) -> list[str]:
    return sorted(square.name for square in squares)


def _squares(names: Iterable[str]) -> frozenset[Square]:
    return frozenset(map(Square.parse, names))


def _plain_draft(draft: Draft) -> dict[str, Any]:
    return {
        "plays": [{"tiles": plain_board(play.tiles), "player": play.player} for play in draft.plays],
        "withdraws": draft.withdraws,
        "photo": draft.photo,
        "corrected": _names(draft.corrected),
        "touched": draft.touched,
        "proposed": draft.proposed,
        "undone": draft.undone,
        "id": draft.id,
        "device": draft.device,
        "turns": draft.turns,
        "ordered": draft.ordered,
    }


def _draft(data: Any) -> Draft:
    return Draft(
        plays=tuple(DraftPlay(board_from(play["tiles"]), play["player"]) for play in data["plays"]),
        withdraws=data["withdraws"],
        photo=data["photo"],
        corrected=_squares(data["corrected"]),
        touched=data["touched"],
        proposed=data["proposed"],
        undone=data["undone"],
        id=data["id"],
        device=data["device"],
        turns=data["turns"],
        ordered=data.get("ordered", 0),
    )


def _plain_join(form: JoinForm) -> dict[str, Any]:
    board = None if form.board is None else plain_board(form.board)
    return {"totals": form.totals, "first": form.first, "photo": form.photo, "board": board}


def _join(data: Any) -> JoinForm:
    board = data["board"] and board_from(data["board"])
    return JoinForm(totals=tuple(data["totals"]), first=data["first"], photo=data["photo"], board=board)


def _plain_position(position: Position) -> dict[str, Any]:
    return {
        "photo": position.photo,
        "tiles": plain_board(position.tiles),
        "withdraws": position.withdraws,
        "since": position.since,
        "stood": position.stood,
    }


def _position(data: Any) -> Position:
    return Position(
        photo=data["photo"],
        tiles=board_from(data["tiles"]),
        withdraws=data["withdraws"],
        since=float(data["since"]),
        stood=float(data["stood"]),
    )
