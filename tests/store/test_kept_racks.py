import pytest

from engine import End, Exchange, Pass, Points, Withdraw
from tests.engine.helpers import new_game, play
from tilesight.store.racks import KeptRacks, Slot

END = End(((), ()))
MOVES = [
    play(0, "H8", "CAT"),
    Exchange(1),
    play(0, "K8", "S"),
    play(1, "K9", "OD", down=True),
    Pass(0),
    play(1, "L10", "OG"),
]


@pytest.fixture
def kept(store):
    """Each move's rack, kept before the move, is its index."""
    racks = KeptRacks(store, store.create_game(new_game()))
    for index, move in enumerate(MOVES):
        game = new_game(*MOVES[:index])
        assert not racks.has_next(game, move.player)
        racks.keep(Slot.at(game, move.player, index), (str(index),))
        assert racks.has_next(game, move.player)
    return racks


def revealed(kept, *events):
    return {
        index: int(*rack)
        for index, rack in kept.revealed(new_game().after(*events, END, strict=False)).items()
    }


def test_a_rack_goes_with_a_play_an_exchange_or_a_pass_and_shows_only_after_the_end(kept):
    assert kept.revealed(new_game(*MOVES)) == {}
    assert revealed(kept, *MOVES) == {index: index for index in range(6)}


def test_racks_stay_with_their_moves_when_the_past_is_corrected(kept):
    longer = play(0, "G8", "SCAT")
    assert revealed(kept, Points(0, 5), longer, *MOVES[1:]) == {index + 1: index for index in range(6)}
    assert revealed(kept, MOVES[0], *MOVES[2:]) == {0: 0, 1: 2, 2: 3, 3: 4, 4: 5}


def test_a_play_that_is_laid_again_after_its_withdrawal_has_its_own_successor():
    game = new_game(MOVES[0], Withdraw(0), Pass(1), MOVES[0], Pass(1), Pass(0))
    assert [Slot.at(game, 0, index).index_in(game) for index in (0, 3, 5, 6)] == [0, 3, 5, 6]
