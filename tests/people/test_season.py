from datetime import date, datetime

import pytest

from engine import Leave, Play, Withdraw
from tests.games import new_game, tiles
from tests.people.family import figures, finished
from tilesight.exports import csv_file
from tilesight.i18n import Translator
from tilesight.people import paper_game, periods, season, season_words
from tilesight.store.shares import Share


def table(store, shares=None):
    return season.table(season.season_games(store), store.people.by_id(), shares)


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
    found = season.records(season.season_games(store), store.people.named("Ann").id, store.people.by_id())
    assert [(r.other.name, r.won, r.drawn, r.lost) for r in found] == [("Cy", 1, 1, 1), ("Ben", 0, 0, 1)]


def test_a_personal_best_beats_all_earlier_games_and_words(store):
    store.create_game(finished(Play(0, tiles("H8", "AT")), Ann=300, Ben=100))
    best = store.create_game(finished(Play(0, tiles("H8", "QI")), Ann=300, Ben=101))
    store.create_game(finished(Ann=400, Ben=400))
    assert list(season.personal_bests(season.season_games(store), best)) == [
        (0, "QI", 22, 4),
        (1, "", 101, 100),
    ]


def test_months_and_years_end_at_midnight(store):
    for moment in ("2023-12-31 23:59", "2024-01-01 00:00", "2024-02-29 23:59", "2024-03-01 00:00"):
        store.create_game(finished(Ann=1, Ben=0), started=datetime.fromisoformat(moment).timestamp())
    offered = periods.periods(store, date(2024, 2, 1))
    assert [len(season.season_games(store, period)) for period in offered] == [1, 3, 4]


def test_a_season_under_way_is_the_usual_one_and_needs_a_name_of_its_own(store):
    winter = periods.save_season(store, "Winter", date(2024, 11, 1), None)
    with pytest.raises(periods.SeasonError, match="name of its own"):
        periods.save_season(store, " winter", date(2025, 11, 1), None)
    usual = [
        periods.usual(periods.periods(store, day), day).id for day in (date(2024, 10, 31), date(2024, 11, 1))
    ]
    assert usual == ["all", winter]


def test_a_clubs_slip_counts_like_a_paper_game_and_in_place_of_a_game_that_it_overrules(store):
    game_id = store.create_game(finished(Ann=100, Ben=200))
    ann, ben = store.people.all()
    store.database.connection.executescript(
        f"""INSERT INTO evenings VALUES ('e', 1.0, 0);
            INSERT INTO entrants VALUES ('e', 0, '{ann.id}'), ('e', 1, '{ben.id}');
            INSERT INTO evening_games VALUES ('e', '{game_id}', 1, 0, 1);
            INSERT INTO slips VALUES ('e', 1, 0, 1, 400, 200, 1), ('e', 2, 1, 0, 300, 300, 0)"""
    )
    assert figures(store) == {"Ann": "2 1½ 350 400", "Ben": "2 ½ 250 300"}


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
