"""Keeps each finished game's shares and puzzles, so that a season searches no game twice."""

from collections.abc import Sequence
from contextlib import suppress

from engine import Game, TilesightError
from engine.steps import Steps, stage
from engine.wordlist import CompiledList
from tilesight.review import puzzles
from tilesight.review.kept_racks import game_with_racks
from tilesight.review.lesson import Lesson, learning
from tilesight.store import Store
from tilesight.store.shares import store_shares
from tilesight.store.word_lists import WordLists


def remember(store: Store, game_id: str, revision: int, lesson: Lesson) -> None:
    game, missed = lesson.game, puzzles.of_lesson(lesson)
    seats = [
        (
            lesson.share_of(seat),
            {key: m.finding.rack for key, m in missed.items() if m.finding.player == seat},
        )
        for seat in range(len(game.players))
    ]
    with suppress(TilesightError):  # a full disk: it is worked out again next time
        # A rack may have been added while this was worked out. A puzzle shows its rack.
        if game.finished and game_with_racks(store, game_id, game, unseen=not missed).events == game.events:
            store_shares(store, game_id, revision, seats)


def catching_up(store: Store, word_lists: WordLists, game_ids: Sequence[str]) -> Steps[None]:
    for number, game_id in enumerate(game_ids):
        with suppress(TilesightError):  # a game that cannot be read, or searched, has no share
            saved = store.saved_game(game_id)
            if saved.game.finished and (word_list := word_lists.in_use(saved.game.rules.tiles)):
                steps = _learning_when_ready(
                    game_with_racks(store, game_id, saved.game, unseen=True), word_list
                )
                lesson = yield from stage(steps, number / len(game_ids), (number + 1) / len(game_ids))
                remember(store, game_id, saved.revision, lesson)


def _learning_when_ready(game: Game, word_list: CompiledList) -> Steps[Lesson]:
    yield from stage(word_list.prepare(), 0, 0)
    return (yield from learning(game, word_list))
