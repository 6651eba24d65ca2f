from engine import End, Pass, Play, Withdraw
from tests.games import new_game, tiles
from tilesight.exports import recap
from tilesight.people.summary import Summary


def game_of(*names):
    return new_game(*names).after(Play(0, tiles("H8", "CAT")))


def ended(game):
    return Summary.of(game.after(End([[]] * len(game.players))))


def test_the_lead_is_over_the_next_best_and_a_withdrawn_play_counts_for_nothing():
    game = game_of("A", "B", "C").after(Play(1, tiles("K8", "S")), Pass(2), Pass(0))
    game = game.after(Play(1, tiles("K9", "QUIZ", down=True)), Withdraw(1))
    assert recap.leads(game) == [(0, 10), (0, 4)]
    assert {seat: turn.word for seat, turn in recap.best_plays(game).items()} == {0: "CAT", 1: "CATS"}


def test_the_record_counts_finished_games_of_just_these_players():
    games = [
        game_of("Ann", "Ben"),
        game_of("BEN ", "ann"),
        game_of("Ben", "Ann"),
        game_of("Ann", "Ben", "Cy"),
    ]
    summaries = [*map(ended, games), ended(new_game("Ann", "Ben")), Summary.of(game_of("Ann", "Ben"))]
    assert recap.record(["Ann", "Ben"], summaries) == recap.Record((1, 2), 1)
    assert recap.record(["Ann", "ann"], summaries) is None
