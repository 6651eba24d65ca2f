"""An evening as stored text. The keys and the order in each list are the format, whatever the fields are."""

import json
from functools import lru_cache
from typing import Any

from engine import Rules, TilesightError
from engine.tournament import Bye
from tilesight.club.evening import Board, ClubError, Counts, Entrant, Evening, EveningRound, Step


def encode(evening: Evening) -> str:
    counts, step = evening.counts, evening.step
    data = {
        "rules": evening.rules.to_dict(),
        "preset": evening.preset,
        "system": evening.system,
        "entrants": [
            [e.number, e.here, e.rating, e.off, e.other_fields, e.dropped] for e in evening.entrants
        ],
        "rounds": list(map(_round_data, evening.rounds)),
        "ahead": list(map(_round_data, evening.ahead)),
        "counts": {"bye": counts.bye, "missed": counts.missed, "forfeit": counts.forfeit},
        "finished": evening.finished,
        "step": {"kind": step.kind, "players": step.players, "round": step.round},
    }
    return json.dumps(data, separators=(",", ":"))


def _round_data(round_: EveningRound) -> dict[str, object]:
    return {
        "system": round_.system,
        "boards": [
            [b.first, b.second, b.table, b.order_known, b.slips, b.overruled, b.no_shows]
            for b in round_.boards
        ],
        "byes": [[bye.player, bye.spread, bye.absent, bye.turn] for bye in round_.byes],
    }


@lru_cache(maxsize=8)  # every table's phone asks for the same text, each second
def decode(text: str) -> Evening:
    try:
        data = json.loads(text)
        counts, step = data["counts"], data["step"]
        return Evening(
            rules=Rules.from_dict(data["rules"]),
            preset=data["preset"],
            system=data["system"],
            entrants=tuple(
                Entrant(number, here, str(rating), off, tuple(others), *dropped)
                for number, here, rating, off, others, *dropped in data["entrants"]
            ),
            rounds=tuple(_round(number, each) for number, each in enumerate(data["rounds"], 1)),
            ahead=tuple(_round(n, each) for n, each in enumerate(data["ahead"], len(data["rounds"]) + 1)),
            counts=Counts(bye=counts["bye"], missed=counts["missed"], forfeit=counts["forfeit"]),
            finished=data["finished"],
            step=Step(kind=step["kind"], players=tuple(step["players"]), round=step["round"]),
        )
    except (ValueError, TypeError, KeyError, TilesightError) as error:
        raise ClubError("evening_damaged") from error


def _round(number: int, data: dict[str, Any]) -> EveningRound:
    boards = (
        Board(
            round=number,
            first=first,
            second=second,
            table=table,
            order_known=order_known,
            slips=tuple(map(tuple, slips)),
            overruled=overruled and tuple(overruled),
            no_shows=tuple(no_shows),
        )
        for first, second, table, order_known, slips, overruled, no_shows in data["boards"]
    )
    byes = (
        Bye(player, spread=spread, absent=absent, turn=turn) for player, spread, absent, turn in data["byes"]
    )
    return EveningRound(data["system"], tuple(boards), tuple(byes))
