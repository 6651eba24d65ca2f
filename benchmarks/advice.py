"""Measure the advised plays: against the highest scores, against people, and the time to the first lesson.

python -m benchmarks.advice [duels] [people] [lesson] [--games 1000]
"""

import argparse
import gc
import json
import os
import subprocess
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path
from statistics import fmean

from benchmarks import first_lesson
from benchmarks.measure import tell
from benchmarks.reference import PHOTOS
from engine import End, Game, Rules, gcg
from engine.analysis import analyse
from engine.lanes import Vocabulary
from engine.leaves import Leaves
from engine.wordlist import CompiledList, free_list
from tilesight.browser.building.fetching import npm_package
from training.self_play import SelfPlay, advised, highest

SHARED = PHOTOS.parent
_FIRST_SEED = 10**6  # far from those that the tables were learnt on
_TURNS = 25


def _list(rules: Rules) -> CompiledList:
    if (word_list := free_list(rules.tiles)) is None:
        raise SystemExit("Install Tilesight with its “dictionaries” extra.")
    return word_list


def _leads(key: str, numbers: range) -> list[int]:
    """Of the advised plays, in each of these games. The two sides begin in turn."""
    rules, leads = Rules.for_language(key), []
    with _list(rules).graph(walked_with=rules.tiles) as graph:
        vocabulary = Vocabulary(rules, graph)
        for number in numbers:
            players, seat = [highest(vocabulary)] * 2, number % 2
            players[seat] = advised(vocabulary, Leaves.for_tiles(rules.tiles))
            game = SelfPlay(vocabulary, players, _FIRST_SEED + number)
            list(game.moments())
            leads.append(game.totals[seat] - game.totals[1 - seat])
    return leads


def duels(args: argparse.Namespace) -> None:
    """A draw is half a win."""
    cores = os.cpu_count() or 1
    parts = [range(first, args.games, cores) for first in range(cores)]
    with ProcessPoolExecutor(cores, initializer=gc.disable) as pool:
        for key in args.sets:
            leads = list(chain.from_iterable(pool.map(partial(_leads, key), parts)))
            won = fmean((lead > 0) / 2 + (lead >= 0) / 2 for lead in leads)
            said = f"win {won:.1%} of {len(leads)} games (reach 56%), and lead by {fmean(leads):.0f} points"
            print(f"{key}: the advised plays {said}", flush=True)


def people(_: argparse.Namespace) -> None:
    """How often a player's own score is the highest, and the advised play's, in the other records."""
    if not (judged := SHARED / "analysis" / "best.jsonl").is_file():
        print(f"people: skipped, as the real records are not in {SHARED}.")
        return
    seen = {json.loads(line)["file"] for line in judged.read_text(encoding="utf-8").splitlines()}
    plays = top = advice = 0
    for path in sorted((SHARED / "records").glob("en-*.gcg")):
        game = gcg.loads(path.read_bytes()).game
        for found in analyse(game, _list(game.rules)) if path.name not in seen else ():
            if found.outlook.must_keep is None and found.best and found.advised:
                score = game.turns[found.index].score
                plays, top = plays + 1, top + (score == found.best[0].score)
                advice += score == found.advised.score
    print(f"{plays} known racks: highest {top / plays:.1%}, advised {advice / plays:.1%} (reach +7)")


def long_game(key: str = "en", seed: int = _FIRST_SEED) -> Game:
    """The first game of self-play that has 25 turns, with all its racks."""
    rules = Rules.for_language(key)
    with _list(rules).graph(walked_with=rules.tiles) as graph:
        vocabulary = Vocabulary(rules, graph)
        moments = list(
            SelfPlay(vocabulary, [advised(vocabulary, Leaves.for_tiles(rules.tiles))] * 2, seed).moments()
        )
    if len(moments) != _TURNS:
        return long_game(key, seed + 1)
    game = Game(("A", "B"), rules)
    for moment in moments:
        game = game.after(moment.event(game.on_turn))
    return game.after(End())


def lesson(args: argparse.Namespace) -> None:
    """On the computer, and in the phone app's Python, which Node.js runs here."""
    for key in args.sets:
        game = long_game(key)
        given = json.dumps(game.to_dict()), _list(game.rules).to_bytes()
        for host, times in (("computer", first_lesson.times(*given)), ("phone app", _in_pyodide(*given))):
            tell(f"{key}, {host}: the first lesson of {_TURNS} turns / their best scores", *times, 3)


def _in_pyodide(game: str, words: bytes) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "game").write_text(game, encoding="utf-8")
        (Path(folder) / "words").write_bytes(words)
        script = Path(__file__).with_name("first_lesson.mjs")
        command = ["node", script, npm_package("pyodide"), Path(__file__).parents[1], folder]
        ours, baseline = json.loads(subprocess.check_output(list(map(str, command))))
    return ours, baseline


def main() -> None:
    parts = {part.__name__: part for part in (duels, people, lesson)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(parts)}; by default all")
    parser.add_argument("--games", type=int, default=1000, help="of each duel")
    parser.add_argument("--sets", nargs="+", default=["en", "de", "cs"], metavar="SET")
    args = parser.parse_args()
    if not parts.keys() >= set(args.parts):
        parser.error(f"choose from {', '.join(parts)}")
    for name in args.parts or parts:
        parts[name](args)


if __name__ == "__main__":
    main()
