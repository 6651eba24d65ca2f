"""`python -m benchmarks.pairing` pairs 64 players, against the processor time of importing OpenCV."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from benchmarks.measure import seconds, tell
from engine.tournament import Player, Round, Tournament, pair, tsh

PLAYERS, ROUNDS, RUNS = 64, 12, 7


def main() -> None:
    chance, times = random.Random(0), []
    tournament = Tournament(tuple(Player(f"P{number}") for number in range(PLAYERS)))
    for _ in range(ROUNDS):
        times.append(seconds(lambda: pair(tournament, "swiss"), time.process_time))  # noqa: B023 (at once)
        meetings = [
            replace(meeting, totals=(chance.randrange(250, 500), chance.randrange(250, 500)))
            for meeting in pair(tournament, "swiss").meetings
        ]
        tournament = replace(tournament, rounds=(*tournament.rounds, Round(tuple(meetings))))
    with tempfile.TemporaryDirectory() as folder:
        (event := Path(folder, "a.t")).write_bytes(tsh.dumps(tournament).data)
        command = ["-m", "tilesight", "standings", str(event), "--pair", "swiss", "--json"]
        runs = [(_processor_time(command), _processor_time(["-c", "import cv2"])) for _ in range(RUNS)]
    whole, baseline = map(statistics.median, zip(*runs, strict=True))
    tell(f"The slowest of {ROUNDS} Swiss rounds, loading the library included", max(times), baseline, 2)
    tell("The whole command `standings --pair swiss`", whole, baseline, 2)


def _processor_time(arguments: list[str]) -> float:
    def of_children() -> float:
        return os.times().children_user + os.times().children_system

    command = [sys.executable, *arguments]
    return seconds(lambda: subprocess.run(command, check=True, capture_output=True), of_children)


if __name__ == "__main__":
    main()
