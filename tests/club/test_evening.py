import random
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import combinations

import pytest

from engine import Rules, TilesightError
from engine.tournament import standings, tsh
from tests.club.evenings import HOST, NAMES, begin, end_game, imported, pair, play_round, table, take
from tilesight.club import changes, keeping, pairing, serial
from tilesight.club.evening import ClubError, Counts, Evening
from tilesight.club.importing import Import
from tilesight.club.keeping import Organiser
from tilesight.club.results import Progress
from tilesight.rights import Grant
from tilesight.store import Store
from tilesight.store.backup import restore_backup, write_backup
from tilesight.store.seasons import season_games


def refused(code):
    return pytest.raises(TilesightError, check=lambda error: error.code == code)


def state(organiser, board):
    now = organiser.now
    result = now.result(now.evening.board(board.key))
    return result.state, result.totals


def everybody(store):
    return [person.id for person in store.people.all()]


def in_season(store):
    """The totals of each result that counts there."""
    return [
        tuple(game.summary.totals)
        for game in season_games(store, of=everybody(store))
        if game.summary.finished
    ]


def start(organiser, board, grant=HOST):
    return keeping.start_game(organiser.store, grant, organiser.evening_id, board)


def test_a_games_result_arrives_by_itself_and_follows_its_corrections(store):
    organiser = begin(store, NAMES[:4])
    board, _ = pair(organiser)
    game_id = start(organiser, board)
    assert (start(organiser, board), state(organiser, board)) == (game_id, ("playing", None))
    assert store.saved_game(game_id).place_name == "Table 1"
    end_game(store, game_id, (300, 250))
    assert state(organiser, board) == ("in", (300, 250))
    pair(organiser)
    end_game(store, game_id, (300, 350))
    assert table(organiser)[organiser.now.name(board.second)] == (1, 50)


def test_a_result_entered_twice_differently_counts_only_once_the_organiser_has_decided(store):
    organiser = begin(store, NAMES[:2])
    (board,) = pair(organiser)
    for totals in ((400, 300), (400, 300)):
        take(organiser, changes.hand_in, board=board, totals=totals)
    assert state(organiser, board) == ("in", (400, 300))
    take(organiser, changes.hand_in, board=board, totals=(300, 400))
    assert (state(organiser, board), set(table(organiser).values())) == (("disputed", None), {(0, 0)})
    assert not in_season(store)
    take(organiser, changes.decide, board=board, totals=(300, 400))
    assert state(organiser, board) == ("in", (300, 400))


def test_a_slip_against_a_game_is_a_question_and_again_when_the_game_changes(store):
    organiser = begin(store, NAMES[:2])
    (board,) = pair(organiser)
    game_id = start(organiser, board)
    take(organiser, changes.hand_in, board=board, totals=(400, 300))
    assert in_season(store) == [(400, 300)]
    end_game(store, game_id, (400, 300))
    assert (state(organiser, board), in_season(store)) == (("in", (400, 300)), [(400, 300)])
    end_game(store, game_id, (390, 300))
    assert state(organiser, board) == ("disputed", None)
    take(organiser, changes.decide, board=board, totals=(400, 300))
    assert state(organiser, board) == ("in", (400, 300))
    assert in_season(store) == [(400, 300)]
    end_game(store, game_id, (380, 300))
    assert state(organiser, board) == ("disputed", None)
    take(organiser, changes.decide, board=board, totals=(380, 300))
    end_game(store, game_id, (370, 300))
    assert (state(organiser, board), in_season(store)) == (("in", (370, 300)), [(370, 300)])


def test_an_earlier_result_is_put_right_without_pairing_again(store):
    organiser = begin(store, NAMES[:4])
    wrong, _ = play_round(organiser)
    second_round = pair(organiser)
    take(organiser, changes.decide, board=wrong, totals=(300, 300))
    assert organiser.now.evening.rounds[1].boards == second_round
    assert table(organiser)[organiser.now.name(wrong.second)] == (0.5, 0)


def test_byes_missed_rounds_and_forfeits_count_as_set(store):
    organiser = begin(store, NAMES[:5])
    played, forfeited = pair(organiser)
    assert set(table(organiser).values()) == {(0, 0)}
    take(organiser, changes.hand_in, board=played, totals=(310, 300))
    take(organiser, changes.no_show, board=forfeited, entrant=forfeited.first)
    organiser.tick(store.people.add("Late"))
    now = organiser.now
    names = [*map(now.name, (*now.evening.rounds[0].left_over, *forfeited.players)), "Late"]
    assert [table(organiser)[name] for name in names] == [(1, 50), (0, -50), (1, 50), (0, 0)]
    take(organiser, changes.set_rules, rules=now.evening.rules, preset="box", counts=Counts(0, -20, 100))
    assert [table(organiser)[name] for name in names] == [(0, 0), (0, -100), (1, 100), (0, -20)]
    pair(organiser)
    latest = organiser.now.evening.rounds[1]
    assert {now.name(player) for player in latest.players} == {*NAMES[:5], "Late"} - {names[1]}
    assert names[0] != now.name(latest.left_over[0])


def test_who_sits_out_comes_back_as_themselves_and_a_wrong_tick_leaves_no_trace(store):
    organiser = begin(store, NAMES[:4])
    play_round(organiser)
    for name in ("Ann", "Wrong", "Wrong"):
        organiser.tick(store.people.add(name))
    assert len(play_round(organiser)) == 1
    organiser.tick(store.people.add("Ann"))
    assert (len(pair(organiser)), sorted(table(organiser))) == (2, list(NAMES[:4]))


def test_two_players_swap_places_unless_a_result_is_in(store):
    organiser = begin(store, NAMES[:7])
    one, other, done = pair(organiser)
    (bye,) = organiser.now.evening.rounds[0].left_over
    take(organiser, changes.hand_in, board=done, totals=(1, 2))
    take(organiser, changes.swap, one=one.first, other=other.second)
    take(organiser, changes.swap, one=bye, other=one.second)
    round_ = organiser.now.evening.rounds[0]
    assert [(board.table, set(board.players)) for board in round_.boards[:2]] == [
        ("Table 1", {other.second, bye}),
        ("Table 2", {other.first, one.first}),
    ]
    assert round_.left_over == [one.second]
    with refused("board_has_result"):
        take(organiser, changes.swap, one=bye, other=done.first)
    with refused("evening_changed"):
        take(organiser, changes.hand_in, board=one, totals=(1, 2))


def test_two_at_a_board_change_who_begins_and_keep_their_points(store):
    organiser = begin(store, NAMES[:2])
    (board,) = pair(organiser)
    game_id = start(organiser, board)
    take(organiser, changes.swap, one=board.first, other=board.second)
    end_game(store, game_id, (5, 1))
    assert state(organiser, board) == ("in", (1, 5))
    assert table(organiser)[organiser.now.name(board.first)] == (1, 4)


def test_points_follow_the_people_when_a_games_seats_are_put_right(store):
    organiser = begin(store, NAMES[:2])
    (board,) = pair(organiser)
    end_game(store, game_id := start(organiser, board), (5, 1))
    first, second = store.people.of_game(game_id).values()
    for seat, person in ((0, store.people.add("Cy")), (1, first), (0, second)):
        store.people.seat(game_id, seat, person.id)
    assert table(organiser)[second.name] == (1, 4)


def test_a_table_reaches_its_own_board_of_this_round_and_nothing_else(store):
    organiser = begin(store, NAMES[:4])
    own, other = pair(organiser)
    place = keeping.place_of(store, own)
    grant = Grant(plays_at=place)
    keeping.hand_in(store, grant, organiser.evening_id, own, (1, 2))
    for outsider, board in ((grant, other), (Grant(watches=place, room=True), own), (Grant(plays_at=1), own)):
        with refused("organiser_only"):
            keeping.hand_in(store, outsider, organiser.evening_id, replace(board, table=own.table), (9, 9))
        with refused("organiser_only"):
            start(organiser, board, outsider)
    with refused("organiser_only"):
        Organiser(store, grant, organiser.evening_id)
    with refused("organiser_only"):
        Organiser.begin(store, grant, organiser.now.evening)
    pair(organiser)
    with refused("organiser_only"):
        keeping.hand_in(store, grant, organiser.evening_id, own, (3, 4))


def test_what_cannot_be_right_is_refused(store):
    organiser = begin(store, NAMES[:2])
    (board,) = pair(organiser)
    before = organiser.now
    with refused("evening_changed"):
        organiser.pair(1)
    with refused("bad_points"):
        take(organiser, changes.hand_in, board=board, totals=(400350, 0))
    with refused("evening_under_way"):
        begin(store, NAMES)
    with refused("stale_revision"):
        organiser.undo(before.revision._replace(number=before.revision.number - 1))
    with refused("evening_full"):
        Import(tsh.loads(b"A 0\n" * 65).tournament)
    assert organiser.now == before


def test_the_sixty_fifth_player_is_refused(store):
    organiser = imported(store, b"A 0\n" * 64)
    with refused("evening_full"):
        organiser.tick(store.people.add("One more"))
    assert len(pair(organiser, tables=False)) == 32


@pytest.mark.parametrize("seed", range(3))
def test_every_step_is_stored_at_once_and_can_be_undone_and_redone(store, seed):
    chance, organiser = random.Random(seed), begin(store, NAMES[:6])
    pair(organiser)
    history = [organiser.now.evening]
    for _ in range(30):
        board = chance.choice(history[-1].boards)
        one, other = chance.sample([entrant.number for entrant in history[-1].entrants], 2)
        totals = chance.randrange(3), chance.randrange(3)
        change, values = chance.choice(
            [
                *[(step, {"board": board, "totals": totals}) for step in (changes.hand_in, changes.decide)],
                *[(step, {"one": one, "other": other}) for step in (changes.swap, changes.join)],
                (changes.clear, {"board": board}),
                (changes.no_show, {"board": board, "entrant": board.first}),
                (changes.come, {"entrant": one}),
                (changes.pair_round, {"number": len(history[-1].rounds) + 1}),
            ]
        )
        try:
            take(organiser, change, **values)
        except TilesightError:
            assert organiser.now.evening == history[-1]
        now = organiser.now
        history += [now.evening] * (now.evening != history[-1])
        for round_ in now.tournament.rounds:
            seated = [player for meeting in round_.meetings for player in (meeting.first, meeting.second)]
            assert sorted([*seated, *(bye.player for bye in round_.byes)]) == list(range(6))
    assert len(history) > 10
    with closing(Store(store.database.path)) as reopened:
        assert Progress.latest(reopened) == organiser.now
    for evening in reversed(history[:-1]):
        organiser.undo(organiser.now.revision)
        assert organiser.now.evening == evening
    for evening in history[1:]:
        organiser.redo(organiser.now.revision)
        assert organiser.now.evening == evening


def test_renaming_merging_and_removing_people_reach_the_evening(store):
    organiser = begin(store, ["Hegla", "Ben"])
    play_round(organiser, (1, 1))
    typo, right = store.people.add("Hegla"), store.people.add("Helga")
    for person in (typo, right):
        organiser.tick(person)
    play_round(organiser, (1, 1))
    store.people.merge(typo.id, into=right.id)
    store.people.rename(right.id, "Oma")
    assert table(organiser) == {"Oma": (1, 0), "Ben": (1, 0)}
    assert [right.id in game.people for game in season_games(store, of=[right.id])] == [True, True]
    assert len(pair(organiser)) == 1
    store.people.take_back(typo.id)
    store.people.remove(store.people.add("Ben").id)
    assert table(organiser) == {"Hegla": (0.5, 0), "Oma": (0.5, 0), "N.N.": (1, 0)}


def test_a_backup_carries_the_evening_with_its_games_and_its_undo(store, tmp_path):
    organiser = begin(store, NAMES[:5])
    photographed, on_paper = pair(organiser)
    end_game(store, start(organiser, photographed), (300, 200))
    take(organiser, changes.hand_in, board=on_paper, totals=(1, 2))
    write_backup(store, tmp_path / "backup")
    with closing(Store(tmp_path / "other" / "games.sqlite")) as other:
        other.people.add("ann")
        restore_backup(other, tmp_path / "backup")
        restored = Organiser(other, HOST, Progress.latest(other).entry.id)
        assert {name.title(): row for name, row in table(restored).items()} == table(organiser)
        assert sorted(in_season(other)) == [(1, 2), (300, 200)]
        restored.undo(restored.now.revision)
        assert state(restored, on_paper) == ("open", None)


def test_the_real_tournament_comes_in_and_goes_out_unchanged_and_can_go_on(store, shared):
    data = (shared / "events/championship.t").read_bytes()
    organiser = imported(store, data)
    assert tsh.dumps(organiser.now.for_tsh).data == data
    assert not store.people.listed()
    assert {game.imported for game in season_games(store, of=everybody(store), everything=True)} == {True}
    assert len(pair(organiser, tables=False)) == 22
    assert table(organiser)["Player Ae"] == (0, -1600)


def test_rounds_that_a_file_has_paired_in_advance_are_played_in_their_turn(store):
    data = b"Aa 0 2 3 4; 9\nBb 0 1 4 3; 8\nCc 0 4 1 2; 7\nDd 0 3 2 1; 6\n"
    organiser = imported(store, data)
    assert [board.players for board in organiser.now.unsettled] == [(0, 2), (1, 3)]
    assert tsh.dumps(organiser.now.for_tsh).data == data
    assert [(*board.players, board.table) for board in pair(organiser)] == [
        (0, 3, "Table 1"),
        (1, 2, "Table 2"),
    ]
    assert len(organiser.now.for_tsh.rounds) == 3


def test_an_imported_name_that_is_too_long_or_there_twice_is_changed_with_a_warning():
    found = Import(tsh.loads(f"Ann 0\nann 0\n{'x' * 40} 0".encode()).tournament)
    assert found.renamed == [("ann", "ann (2)"), ("x" * 40, "x" * 30)]


def test_a_stored_evening_is_read_by_its_keys():
    rules = serial.encode(Evening(Rules.for_language("en"))).split(',"preset"')[0]
    text = rules + (
        ',"preset":"box","system":"king","entrants":[[2,true,0,null,[]],[0,false,9,-50,["a 1"]]],'
        '"rounds":[{"system":"swiss","boards":[[2,0,"Door",true,[[4,3]],[5,3],[0]]],"byes":[[1,7,true,2]]}],'
        '"ahead":[],"counts":{"bye":1,"missed":2,"forfeit":3},"finished":true,'
        '"step":{"kind":"slip","players":[2,0],"round":1}}'
    )
    evening = serial.decode(text)
    (board,) = evening.boards
    assert (evening.here, evening.counts.forfeit, evening.entrants[1].off) == ([2], 3, -50)
    assert (board.players, board.slips, board.overruled, board.no_shows) == ((2, 0), ((4, 3),), (5, 3), (0,))
    assert serial.decode(serial.encode(evening)) == evening
    with pytest.raises(ClubError, match="cannot be read"):
        serial.decode(text[:-1])


def here(organiser):
    return set(organiser.now.evening.here)


@pytest.mark.parametrize("change", [changes.clear, partial(changes.decide, totals=(1, 2))])
def test_who_is_cleared_of_a_forfeit_is_paired_again(store, change):
    organiser = begin(store, NAMES[:4])
    board, _ = pair(organiser)
    take(organiser, changes.no_show, board=board, entrant=board.first)
    assert board.first not in here(organiser)
    take(organiser, change, board=board)
    assert len(pair(organiser)) == 2


def test_a_forfeit_of_an_earlier_round_neither_sends_anybody_home_nor_fetches_them_back(store):
    organiser = begin(store, NAMES[:4])
    board, _ = pair(organiser)
    pair(organiser)
    take(organiser, changes.no_show, board=board, entrant=board.first)
    assert board.first in here(organiser)
    organiser.take(lambda now: changes.leave(now, board.first))
    name = organiser.now.name(board.first)
    assert table(organiser)[name] == (0, -50)
    take(organiser, changes.clear, board=board)
    assert (board.first in here(organiser), table(organiser)[name]) == (False, (0, 0))


def test_who_came_after_a_forfeit_and_then_left_stays_away_when_it_is_cleared(store):
    organiser = begin(store, NAMES[:4])
    board, _ = pair(organiser)
    take(organiser, changes.no_show, board=board, entrant=board.first)
    for _ in range(2):
        organiser.tick(organiser.now.people[board.first])
    take(organiser, changes.clear, board=board)
    assert board.first not in here(organiser)


def test_who_left_and_then_forfeits_stays_away_when_that_is_cleared(store):
    organiser = begin(store, NAMES[:4])
    board, _ = pair(organiser)
    organiser.tick(organiser.now.people[board.first])
    take(organiser, changes.no_show, board=board, entrant=board.first)
    take(organiser, changes.clear, board=board)
    assert board.first not in here(organiser)


@pytest.mark.parametrize("forfeits", [False, True])
@pytest.mark.parametrize("count", [6, 7])
def test_a_round_robin_keeps_its_rounds_when_somebody_leaves_or_fails_to_appear(store, count, forfeits):
    organiser = begin(store, NAMES[:count], system="round-robin")
    leaver, planned = play_round(organiser)[0].first, count - 1 + count % 2
    if forfeits:
        take(organiser, changes.no_show, board=organiser.now.evening.boards[0], entrant=leaver)
    else:
        organiser.tick(organiser.now.people[leaver])
    for left in range(planned - 1, 0, -1):
        assert (pairing.rounds_left(organiser.now), organiser.now.evening.has_run_its_course) == (left, False)
        play_round(organiser)
    evening = organiser.now.evening
    met = sorted(sorted(board.players) for board in evening.boards if leaver not in board.players)
    assert met == list(map(list, combinations(sorted(evening.here), 2)))
    assert evening.has_run_its_course


def test_a_round_that_a_file_has_paired_in_part_is_filled_in(store):
    organiser = imported(store, b"Aa 0 2 0; 400 0\nBb 0 1; 380\nCc 0 4; 350\nDd 0 3; 340\nEe 0 0; 50\n")
    assert {player for board in pair(organiser) for player in board.players} == {1, 2, 3, 4}
    assert (len(organiser.now.evening.rounds), table(organiser)["Aa"]) == (2, (1, 20))


def test_an_imported_event_has_its_own_system():
    last = Evening(Rules.for_language("en"), system="king")
    assert Import(tsh.loads(b"Aa 0 2; 4\nBb 0 1; 3\nCc 0\n").tournament).evening(last).system == "swiss"
    whole = b"Aa 0 2 3 4\nBb 0 1 4 3\nCc 0 4 1 2\nDd 0 3 2 1\n"
    assert Import(tsh.loads(whole).tournament).evening(last).system == "round-robin"


@pytest.mark.parametrize(
    "name", ["00", "fewer-losses", "p12-clash", "penalty", "rating-plus", "requested-bye"]
)
def test_an_evening_ranks_a_case_as_its_file_does_and_writes_it_back(store, shared, name):
    given = tsh.loads(data := (shared / f"events/cases/tsh-{name}.t").read_bytes()).tournament
    now = imported(store, data).now
    assert standings(now.tournament) == standings(given)
    assert tsh.dumps(now.for_tsh).data == tsh.dumps(given).data


def test_the_five_who_stay_in_the_case_of_a_round_robin_meet_once_in_five_rounds(store, shared):
    organiser = imported(store, (shared / "events/cases/round-robin-leaver.t").read_bytes())
    take(organiser, changes.set_system, system="round-robin")
    for _ in range(4):
        play_round(organiser)
    evening = organiser.now.evening
    assert (evening.has_run_its_course, len(evening.boards)) == (True, 1 + 10)
