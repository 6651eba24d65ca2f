"""Every preview is what is then stored, and is named beside Undo by the same words."""

import random
from collections import Counter
from dataclasses import replace
from functools import partial

from engine import Clock, End, Exchange, Pass, Play, Points, Tile, TilesightError, edits
from engine.remedies import remedies
from tests.games import DEMO, demo_after, new_game
from tests.table.shots import shot_of
from tests.vision.positions import seen
from tilesight.i18n import Translator, game_words
from tilesight.table import Change, Table
from tilesight.table.wording import describe

BOARDS = [demo_after(count + 1).board for count in range(len(DEMO.turns))]


def any_edit(game, rng, now):
    index, player = rng.randrange(len(game.turns)), rng.randrange(2)
    options = {"clock_minutes": rng.choice([0, 1, 2]), "move_seconds": rng.choice([0, 60])}
    choices = [
        partial(edits.remove, index=index),
        partial(edits.give, index=index, player=player),
        partial(edits.change, index=index, event=Exchange(player)),
        lambda game: edits.insert(game, index, Pass(player)),
        partial(edits.change_rules, rules=replace(game.rules, **options)),
        lambda game: game.after(Points(player, 5), time=now),
        edits.reopen if game.finished else lambda game: game.after(End((("E",), ("Q",))), time=now),
    ]
    if game.board:
        choices.append(partial(edits.replace_tile, square=rng.choice(list(game.board)), tile=Tile("Z")))
    choices += (
        lambda game, at=at, name=name: remedies(game, at)[name]
        for at in game.misfits[:1]
        for name in remedies(game, at)
    )
    return rng.choice(choices)


def next_photo(table):
    """What the players are shown for a photo of the next position, with repairs for what edits did."""
    board = next((board for board in BOARDS if not board.keys() <= table.game.board.keys()), BOARDS[-1])
    table.submit(shot_of(reading := seen(board)), reading=reading)
    return table.shown("")


def test_every_preview_is_what_is_then_stored(phone, wait):
    store, t, happened = phone.site.store, Translator(), Counter()
    for seed in range(16):
        rng = random.Random(seed)
        table = phone.table(replace(new_game(clock_minutes=seed % 3), clock=Clock(started=wait(0))))
        for _ in range(20):
            now, game = wait(rng.choice([1, 20, 90])), table.game
            try:
                shown = (
                    next_photo(table)
                    if not game.turns or (not game.finished and rng.random() < 0.5)
                    else None
                )
                change = shown.change if shown else Change(edit=any_edit(game, rng, now))
                promised = table.preview(change)
                table.accept(shown) if shown else table.apply(change)
            except TilesightError:
                assert table.game == game
                continue
            stored = Table.open(store, table.id)
            assert stored.game == promised.after
            if promised.after.events != game.events:
                assert describe(stored.last_step, t) == describe(promised, t)
                assert len(stored.last_step.added) >= len(change.events)
            happened[promised.kind, bool(promised.added)] += 1
            happened["clock counted"] += bool(game.finished and any(game.settlement.time_points))
    kinds = [(kind, False) for kind in ("corrected", "inserted", "removed", "reopened", "options")]
    assert all(happened[what] for what in (*kinds, ("added", True), ("corrected", True), "clock counted")), (
        happened
    )


def test_every_screen_that_promises_totals_keeps_them(phone, wait):
    ways = ["Other player", "Insert before", "Insert after", "Remove"]
    for seed in range(8):
        rng, game = random.Random(seed), replace(new_game(clock_minutes=1), clock=Clock(started=wait(0)))
        for turn in DEMO.turns[:3]:
            game = game.after(Play(game.on_turn, turn.tiles), time=wait(rng.choice([10, 70, 130])))
        table, screen = phone.open(game.after(End((("E",), ("Q",))), time=wait(5)), view="edit", turn=3)
        screen.choose("What is to be done?", way := ways[seed % len(ways)])
        if way == "Other player":
            screen.choose("Whose turn was it?", "B")
        promised = screen.text
        wait(30)
        screen.tap(screen.main_button)
        assert f"Totals afterwards: {game_words.standings(table.game)}" in promised
        if mending := [name for name in screen.buttons if name.startswith(("passes-", "order-"))]:
            promised = screen.text.partition(screen.buttons[mending[0]].label)[2]
            screen.tap(mending[0])
            assert promised.startswith(f" Totals afterwards: {game_words.standings(table.game)}")
