"""What each play of a game could have scored, and what was best once the tiles kept are counted too."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from engine.advice import Choice, Outlook, without
from engine.board import Board, Square
from engine.events import Play
from engine.game import Game
from engine.lanes import Lanes, Vocabulary
from engine.leaves import Leaves
from engine.moves import Candidate, Search
from engine.racks import racks_held
from engine.steps import Steps, finish, stage
from engine.tiles import Rack, Tile, TileSet
from engine.wordlist.blanks import fitting_letters
from engine.wordlist.compiled import CompiledList
from engine.wordlist.graph import Graph

__all__ = ["Choice", "Finding", "analyse", "shares"]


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
    advised: Choice | None
    """The play or exchange of most worth. Of a rack known only in part: the best use of the tiles laid."""
    outlook: Outlook

    @property
    def possible(self) -> int:
        """The best score, or the play's own if that is higher."""
        return max([self.scored, *(play.score for play in self.best)])


def analyse(game: Game, word_list: CompiledList, *, count: int = 1) -> list[Finding]:
    """A finding for each play, withdrawn ones too, each with up to ``count`` best plays.

    Behind a turn of which only the points are known, the board is not, and nothing is found.
    """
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
    known = {(finding.board, finding.outlook): (finding.best, finding.advised) for finding in earlier}
    racks = {i: rack for i, rack in racks.items() if i < min(game.wordless, default=len(game.events))}
    findings, withdrawn = [], game.withdrawn
    with word_list.graph(walked_with=game.rules.tiles) as graph:
        guessed = _only_fitting(game.board, game.rules.tiles, graph)
        vocabulary = Vocabulary(game.rules, graph, avoid)
        for number, (index, rack) in enumerate(racks.items()):
            turn, outlook = game.turns[index], _outlook(game, index, rack)
            assert turn.player is not None
            before = turn.before.board
            board = before.with_tiles({s: t for s, t in guessed.items() if before.get(s) == game.board[s]})
            if (found := known.get((board, outlook))) is None:
                steps = _ranking(Search(Lanes(board, vocabulary), rack), outlook, count)
                found = yield from stage(steps, number / len(racks), (number + 1) / len(racks))
            findings.append(
                Finding(
                    index=index,
                    player=turn.player,
                    scored=0 if index in withdrawn else turn.score,
                    board=board,
                    rack=rack,
                    best=found[0],
                    advised=found[1],
                    outlook=outlook,
                )
            )
            yield (number + 1) / len(racks)
    return findings


def _ranking(
    search: Search, outlook: Outlook, count: int
) -> Steps[tuple[tuple[Candidate, ...], Choice | None]]:
    best = yield from search.best(count)
    choices = yield from outlook.choices(search)
    return tuple(best), next(iter(choices), None)


def _outlook(game: Game, index: int, rack: Rack) -> Outlook:
    rules, turn = game.rules, game.turns[index]
    assert turn.player is not None
    rack = tuple(sorted(face for face in rack if rules.tiles.count(face)))
    if len(rack) != turn.before.rack_sizes[turn.player]:
        laid = turn.event.tiles.values() if isinstance(turn.event, Play) else ()
        return Outlook(rules=rules, rack=rack, must_keep=without(rack, (tile.face for tile in laid)))
    if len(game.players) == 1:  # as in the duplicate game, only the points count
        return Outlook(rules=rules, rack=rack)
    return Outlook.at(turn.before.board, rack, rules, turn.before.bag, Leaves.for_tiles(rules.tiles))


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
