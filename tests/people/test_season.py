from datetime import date, datetime

import pytest

from engine import End, Leave, Play, Withdraw
from tests.club.evenings import HOST, begin, imported, pair, play_round, take
from tests.games import new_game, tiles
from tests.people.family import every_game, figures, finished
from tilesight.club import changes, keeping
from tilesight.exports import csv_file, recap
from tilesight.i18n import Translator
from tilesight.people import paper_game, periods, season, season_words
from tilesight.people.share import Share
from tilesight.store.seasons import named_seasons, save_season, season_results
from tilesight.table import Table


def table(store, shares=None):
    return season.table(season_results(store), store.people.by_id(), shares)


@pytest.mark.parametrize(
    ("points", "games", "mean"), [(753, 2, 377), (751, 2, 376), (1000, 3, 333), (-3, 2, -1)]
)
def test_an_average_rounds_a_half_up(points, games, mean):
    assert season.rounded_mean(points, games) == mean


def test_a_head_start_counts_for_the_win_and_not_for_averages_or_records(store):
    store.create_game(finished(Ann=300, Mia=260, head_starts=(0, 50)))
    assert figures(store) == {"Mia": "1 1 260 260", "Ann": "1 0 300 300"}


def test_a_paper_game_adds_the_head_start(store):
    store.people.set_head_start(store.people.add("Mia").id, 50)
    game = paper_game([store.people.add("Ann"), store.people.add("Mia")], [300, 250], new_game().rules)
    assert (game.totals, game.winners) == ((300, 300), (0, 1))


def test_a_part_game_spoils_no_average_and_its_words_still_count(store):
    store.create_game(finished(Ann=300, Ben=200, Cy=100))
    store.create_game(finished(Play(0, tiles("H8", "READING")), Leave(0), Ann=70, Ben=20, Cy=20))
    assert figures(store) == {"Ann": "1 1 300 300", "Ben": "2 ½ 110 200", "Cy": "2 ½ 60 100"}
    ann = table(store)[0]
    assert (ann.best_word, ann.best_score, ann.full_racks) == ("READING", 70, 1)


def test_an_open_game_gives_only_words_and_a_withdrawn_one_none(store):
    plays = Play(0, tiles("H8", "QUIZZED")), Withdraw(0), Play(1, tiles("H8", "QI"))
    store.create_game(new_game("Ann", "Ben").after(*plays))
    assert (figures(store), table(store)[0].best_word) == ({"Ben": "0 0 – –"}, "QI")


def test_a_record_against_each_other_player_goes_by_who_finished_ahead(store):
    store.create_game(finished(Ann=200, Ben=300, Cy=100))
    store.create_game(finished(Cy=250, Ann=200, head_starts=(0, 50)))
    store.create_game(finished(Leave(1), Ann=1, Ben=0, Cy=2))
    found = season.records(every_game(store), store.people.named("Ann").id, store.people.by_id())
    assert [(r.other.name, r.won, r.drawn, r.lost) for r in found] == [("Cy", 1, 1, 1), ("Ben", 0, 0, 1)]


def test_a_personal_best_beats_all_earlier_games_and_words(store):
    store.create_game(finished(Play(0, tiles("H8", "AT")), Ann=300, Ben=100))
    best = store.create_game(finished(Play(0, tiles("H8", "QI")), Ann=300, Ben=101))
    store.create_game(finished(Ann=400, Ben=400))
    assert list(season.personal_bests(every_game(store), best)) == [
        (0, "QI", 22, 4),
        (1, "", 101, 100),
    ]


def test_months_and_years_end_at_midnight(store):
    for moment in ("2023-12-31 23:59", "2024-01-01 00:00", "2024-02-29 23:59", "2024-03-01 00:00"):
        store.create_game(finished(Ann=1, Ben=0), started=datetime.fromisoformat(moment).timestamp())
    offered = periods.periods(named_seasons(store), date(2024, 2, 1))
    assert [len(every_game(store, period)) for period in offered] == [1, 3, 4]


def test_a_season_under_way_is_the_usual_one_and_needs_a_name_of_its_own(store):
    winter = save_season(store, "Winter", date(2024, 11, 1), None)
    with pytest.raises(periods.SeasonError, match="name of its own"):
        save_season(store, " winter", date(2025, 11, 1), None)
    usual = [
        periods.usual(periods.periods(named_seasons(store), day), day).id
        for day in (date(2024, 10, 31), date(2024, 11, 1))
    ]
    assert usual == ["all", winter]


def test_a_clubs_result_counts_as_the_evening_has_it_and_its_words_always_do(store):
    organiser = begin(store, ["Ann", "Ben"])
    (board,) = pair(organiser)
    game = Table.open(store, keeping.start_game(store, HOST, organiser.evening_id, board))
    first = game.game.players[0]
    game.commit(Play(0, tiles("H8", "QI")))

    def line():
        return figures(store)[first], table(store)[0].best_word

    take(organiser, changes.hand_in, board=board, totals=(23, 0))
    assert line() == ("1 1 23 23", "QI")
    game.commit(End(((), ())))
    assert (organiser.now.result(*organiser.now.evening.boards).state, line()) == (
        "disputed",
        ("0 0 – –", "QI"),
    )
    take(organiser, changes.decide, board=board, totals=(23, 0))
    assert line() == ("1 1 23 23", "QI")
    play_round(organiser, (5, 5))
    assert line() == ("2 1½ 14 23", "QI")


def test_in_an_evening_from_a_file_only_the_files_results_are_imported(store):
    play_round(imported(store, b"A 0 2; 9\nB 0 1; 8\n"), (5, 5))
    assert (figures(store)["A"], figures(store, everything=True)["A"]) == ("1 ½ 5 5", "2 1½ 7 9")


def test_games_for_one_have_a_line_of_their_own_and_no_wins(store):
    store.create_game(finished(Ann=300, Ben=1))
    store.create_game(finished(Ann=700))
    alone = season.line_of(every_game(store), store.people.named("Ann"), {}, alone=True)
    assert (figures(store)["Ann"], season_words.figures(alone)) == ("1 1 300 300", ["1", "0", "700", "700"])


def test_a_paper_game_has_no_lead_over_time():
    assert recap.leads(finished(Ann=300, Ben=310)) == []


def test_shares_add_up_over_the_season(store):
    ids = [store.create_game(finished(Ann=2, Ben=1)), store.create_game(finished(Ben=1, Ann=2))]
    ann, ben = table(store, {ids[0]: (Share(1, 10, 20), Share()), ids[1]: (Share(), Share(2, 20, 20))})
    assert "75%" in season_words.words(ann, Translator())
    assert "%" not in season_words.words(ben, Translator())


def test_the_csv_has_a_cell_for_each_figure_and_keeps_names_text(store):
    store.create_game(finished(Play(0, tiles("H8", "QI")), **{"=Änn": 300, "Ben": 300}))
    t = Translator("de")
    assert csv_file(season_words.rows(table(store), t), t).decode("utf-8-sig").splitlines()[1:] == [
        "'=Änn;1;0,5;300;300;QI;22;0",
        "Ben;1;0,5;300;300;;;0",
    ]
