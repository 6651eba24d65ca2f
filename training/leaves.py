"""Learn what kept tiles are worth, from games of the move generator against itself.

python -m training.leaves --games 1000 en de cs

It needs the `dictionaries` extra, and no PyTorch. The games stay in `--work`, so a second call with a
higher number only plays those that are missing.
"""

import argparse
import gc
import hashlib
import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import takewhile
from pathlib import Path

from engine import Rules, TileSet, tile_set_keys
from engine.lanes import Vocabulary
from engine.leaves import TABLES, Leaves
from engine.wordlist import free_list
from training import record
from training.leave_fit import Turn, fit
from training.self_play import SelfPlay, advised

RECORD = record.RECORDS / "leaves.json"
_FIRST_ROUND = 30
"""Games, played by points. Each later round trebles the count, with the table learnt from all before."""
_PLAYS_KEPT = 4
"""Of each turn, so that a later table can choose again."""


def learn(key: str, games: int, work: Path) -> record.Record | None:
    """Write the set's table, and return its record. A game's seed is its number."""
    rules = Rules.for_language(key)
    if (word_list := free_list(rules.tiles)) is None:
        return None
    log = work / f"{key}.jsonl"
    log.touch()
    played = [json.loads(line) for line in log.read_text(encoding="utf-8").splitlines()]
    with word_list.graph(walked_with=rules.tiles) as graph:
        while len(played) < games:
            vocabulary = Vocabulary(rules, graph)
            begin, end = _round_of(len(played))
            player = advised(vocabulary, Leaves(_table(rules.tiles, played[:begin])) if begin else None)
            for seed in range(len(played), min(games, end)):
                played.append(_turns(SelfPlay(vocabulary, (player, player), seed)))
                with log.open("a", encoding="utf-8") as file:
                    print(json.dumps(played[-1]), file=file)
    path = TABLES / f"{key}.json"
    text = json.dumps(_table(rules.tiles, played), ensure_ascii=False, separators=(",", ":"))
    path.write_text(text + "\n", encoding="utf-8", newline="\n")
    return {
        "games": len(played),
        "turns": sum(map(len, played)),
        "list_sha256": hashlib.sha256(word_list.to_bytes()).hexdigest(),
        "sha256": record.digest(path),
    }


def _round_of(game: int) -> tuple[int, int]:
    """Its first game and the next round's. They are fixed, so an interrupted run gives the same table."""
    begin, end = 0, _FIRST_ROUND
    while end <= game:
        begin, end = end, 3 * end
    return begin, end


def _turns(game: SelfPlay) -> list[Turn]:
    """While there is a bag to draw from."""
    moments = takewhile(lambda moment: moment.bag, game.moments(_PLAYS_KEPT))
    return [Turn(m.rack, m.bag, [(c.score, c.kept) for c in m.choices] or [(0, ())]) for m in moments]


def _table(tiles: TileSet, games: list[list[Turn]]) -> record.Record:
    return fit(tiles, [Turn(*turn) for game in games for turn in game])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("keys", nargs="*", metavar="SET", help="by default, all built-in tile sets")
    parser.add_argument("--games", type=int, default=1000, help="for each set, with those played before")
    parser.add_argument("--work", type=Path, default=Path("build/leaves"), help="where the games are kept")
    args = parser.parse_args()
    keys, surroundings = args.keys or tile_set_keys(), record.surroundings()
    for folder in (args.work, TABLES):
        folder.mkdir(parents=True, exist_ok=True)
    # A search makes no cycles, and the collector would go through the whole word list again and again.
    with ProcessPoolExecutor(initializer=gc.disable) as pool:
        for key, made in zip(
            keys, pool.map(partial(learn, games=args.games, work=args.work), keys), strict=True
        ):
            print(key, f"{made['games']} games" if made else "has no free list here", flush=True)
            if made:
                earlier = json.loads(RECORD.read_bytes()) if RECORD.exists() else {}
                record.write(RECORD, earlier | {key: made | surroundings})


if __name__ == "__main__":
    main()
