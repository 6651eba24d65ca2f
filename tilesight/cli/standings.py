"""The standings of an event in TSH's form, and its next round, for ``tilesight standings``."""

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from engine import TilesightError
from engine.tournament import System, Tournament, pair, tsh
from engine.tournament import standings as ranking
from tilesight.cli.output import Output
from tilesight.cli.printing import Answer

if TYPE_CHECKING:
    from tilesight.cli.report import Report


class UnreadableEventError(TilesightError):
    MESSAGES: ClassVar[dict[str, str]] = {
        "event_unreadable": "The file cannot be opened ({detail}). Check its name and its permissions."
    }


def standings(args: Namespace, output: Output) -> None:
    for name in args.events:
        answer: Answer = {"event": name, "standings": None}
        answer |= {"pairs": None, "bye": None} if args.pair else {}
        try:
            tournament = _load(Path(name))
            answer["standings"] = _rows(tournament)
            answer |= _next_round(tournament, args.pair) if args.pair else {}
        except TilesightError as error:
            answer["error"] = str(error)
        if output.report and answer["standings"]:
            _report(output.report, answer)
        output.answer(name, answer)


def _load(path: Path) -> Tournament:
    try:
        with path.open("rb") as file:
            return tsh.loads(file.read(tsh.MAX_BYTES + 1))
    except OSError as error:
        raise UnreadableEventError("event_unreadable", detail=error.strerror) from None


def _rows(tournament: Tournament) -> list[Answer]:
    return [
        {
            "name": tournament.players[row.player].name,
            "rank": row.rank,
            "wins": row.wins,
            "spread": row.spread,
        }
        for row in ranking(tournament)
    ]


def _next_round(tournament: Tournament, system: System) -> Answer:
    names, round_ = [player.name for player in tournament.players], pair(tournament, system)
    answer: Answer = {
        "round": len(tournament.rounds) + 1,
        "pairs": [[names[meeting.first], names[meeting.second]] for meeting in round_.meetings],
        "bye": next((names[bye.player] for bye in round_.byes), None),
    }
    if unplayed := sum(meeting.totals is None for meeting in tournament.meetings):
        answer["warnings"] = [f"Games without a result: {unplayed}. The pairing goes by the others."]
    return answer


def _report(report: "Report", answer: Answer) -> None:
    report.line(answer["event"], "bold")
    report.line("Rank  Wins  Spread  Player", "dim")
    for row in answer["standings"]:
        report.line(f"{row['rank']:4} {row['wins']:5g} {row['spread']:+7}  {row['name']}")
    if answer.get("pairs"):
        report.line("")
        report.line(f"Round {answer['round']}; the first named begins", "bold")
        for board, (first, second) in enumerate(answer["pairs"], 1):
            report.line(f"{board:4}  {first} – {second}")
        if answer["bye"]:
            report.line(f" Bye  {answer['bye']}")
