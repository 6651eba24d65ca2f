"""What each play of a game could have scored. This counts points, not strategy."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from engine.board import Board, Square
from engine.events import Play
from engine.game import Game
from engine.moves import Candidate, Search
from engine.racks import racks_held
from engine.steps import Steps, finish, stage
from engine.tiles import Rack, Tile, TileSet
from engine.wordlist.blanks import fitting_letters
from engine.wordlist.compiled import CompiledList
from engine.wordlist.graph import Graph

__all__ = ["Finding", "analyse", "shares"]


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One play beside the best that its tiles allowed."""

    index: int
    """Of the play, in ``Game.turns``."""
    player: int
    scored: int
    """0 for a play that was taken back."""
    board: Board
    """The position before. A blank that nobody named has a letter if only one fits the list."""
    rack: Rack
    """The tiles laid, and those beside them as far as the game knows them."""
    best: tuple[Candidate, ...]
    """The highest first. Lower than the play, or empty, only if the list lacks a word of it."""

    @property
    def possible(self) -> int:
        """The best score, or the play's own if that is higher."""
        return max([self.scored, *(play.score for play in self.best)])


def analyse(game: Game, word_list: CompiledList, *, count: int = 1) -> list[Finding]:
    """A finding for each play, withdrawn ones too, each with up to ``count`` best plays."""
    return finish(analysing(game, word_list, count=count))


def analysing(
    game: Game, word_list: CompiledList, *, count: int = 1, earlier: Iterable[Finding] = ()
) -> Steps[list[Finding]]:
    """``analyse`` in steps. It saves the work of ``earlier`` findings for the same rules, list and count."""
    racks = {}
    for held in racks_held(game):
        if isinstance(play := game.events[held.index], Play):
            # A rack that only contradicts another may well be the right one of the two.
            named = Counter(play.rack if held.fault in (None, "contradicts") else ())
            racks[held.index] = tuple(sorted((Counter(held.used) | named).elements()))
    return searching(game, racks, word_list, count=count, earlier=earlier)


def searching(
    game: Game,
    racks: Mapping[int, Rack],
    word_list: CompiledList,
    *,
    count: int = 1,
    earlier: Iterable[Finding] = (),
    avoid: Callable[[str], bool] | None = None,
) -> Steps[list[Finding]]:
    """A finding for each of these racks, by the index of its move. No play forms a word to ``avoid``."""
    known = {(finding.board, finding.rack): finding.best for finding in earlier}
    findings, withdrawn = [], game.withdrawn
    with word_list.graph(walked_with=game.rules.tiles) as graph:
        guessed = _only_fitting(game.board, game.rules.tiles, graph)
        for number, (index, rack) in enumerate(racks.items()):
            turn = game.turns[index]
            assert turn.player is not None
            before = turn.before.board
            board = before.with_tiles({s: t for s, t in guessed.items() if before.get(s) == game.board[s]})
            if (best := known.get((board, rack))) is None:
                search = Search(board, rack, game.rules, graph, avoid).best(count)
                best = tuple((yield from stage(search, number / len(racks), (number + 1) / len(racks))))
            scored = 0 if index in withdrawn else turn.score
            findings.append(
                Finding(index=index, player=turn.player, scored=scored, board=board, rack=rack, best=best)
            )
            yield (number + 1) / len(racks)
    return findings


def shares(findings: Iterable[Finding]) -> dict[int, tuple[int, int]]:
    """For each player who made a play: the points scored, and the points possible."""
    sums: dict[int, tuple[int, int]] = {}
    for finding in findings:
        scored, possible = sums.get(finding.player, (0, 0))
        sums[finding.player] = scored + finding.scored, possible + finding.possible
    return dict(sorted(sums.items()))


def _only_fitting(board: Board, tiles: TileSet, graph: Graph) -> dict[Square, Tile]:
    fitting = {s: fitting_letters(board, s, tiles, graph) for s, tile in board.items() if not tile.letter}
    return {square: Tile(letters[0], blank=True) for square, letters in fitting.items() if len(letters) == 1}
