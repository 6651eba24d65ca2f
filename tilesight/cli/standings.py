"""The standings of an event in TSH's form, and its next round, for ``tilesight standings``."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from engine import TileSet, TilesightError
from engine.tournament import System, Tournament, pair, rounds_left, tsh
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
            read = _load(Path(name), args.tiles)
            tournament, warnings = read.tournament, list(map(str, read.warnings))
            answer["standings"] = _rows(tournament)
            unplayed = [meeting for meeting in tournament.meetings if meeting.totals is None]
            if args.pair and unplayed:
                warnings.append(f"Games without a result: {len(unplayed)}. The pairing goes by the others.")
            seated = {tournament.players[p] for meeting in unplayed for p in (meeting.first, meeting.second)}
            if gone := ", ".join(sorted(player.name for player in seated if player.off is not None)):
                warnings.append(f"Marked off, but seated for a game without a result: {gone}.")
            answer |= {"warnings": warnings} if warnings else {}
            if args.pair:
                _add_round(answer, tournament, args.pair)
        except TilesightError as error:
            answer["error"] = str(error)
        if output.report and answer["standings"]:
            _report(output.report, answer)
        output.answer(name, answer)


def _load(path: Path, tiles: TileSet | None) -> tsh.Read:
    try:
        with path.open("rb") as file:
            return tsh.loads(file.read(tsh.MAX_BYTES + 1), tiles)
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


def _add_round(answer: Answer, tournament: Tournament, system: System) -> None:
    names, after, met = [p.name for p in tournament.players], tournament.rounds_paired, tournament.times_met
    round_ = pair(tournament, system)
    byes = [names[bye.player] for bye in round_.byes]
    answer |= {
        "round": after + 1,
        "pairs": [[names[meeting.first], names[meeting.second]] for meeting in round_.meetings],
        "bye": next(iter(byes), None),
        "byes": byes,
    }
    if system == "round-robin":
        paired = replace(tournament, rounds=(*tournament.rounds, round_))
        answer["rounds_left"] = rounds_left(paired, after=after + 1)
    for meeting in round_.meetings:
        if met[meeting.first, meeting.second]:
            again = f"A rematch: {names[meeting.first]} and {names[meeting.second]} have met before."
            answer.setdefault("warnings", []).append(again)


def _report(report: "Report", answer: Answer) -> None:
    report.line(answer["event"], "bold")
    report.line("Rank  Wins  Spread  Player", "dim")
    for row in answer["standings"]:
        report.line(f"{row['rank']:4} {row['wins']:5g} {row['spread']:+7}  {row['name']}")
    if "round" in answer:
        report.line("")
        report.line(f"Round {answer['round']}; the first named begins", "bold")
        for board, (first, second) in enumerate(answer["pairs"], 1):
            report.line(f"{board:4}  {first} – {second}")
        for name in answer["byes"]:
            report.line(f" Bye  {name}")
        if "rounds_left" in answer:
            report.line(f"Rounds after this one: {answer['rounds_left']}")
