"""A step, a repair and a waiting move in the players' words."""

from __future__ import annotations

import vision
from engine import Game, Pass, Play, TileSet, Turn
from engine.tiles import BLANK_SIGN
from tilesight.i18n import Translator, game_words
from tilesight.i18n.turn_words import action, player_name
from tilesight.table import answers
from tilesight.table.change import Step
from tilesight.table.draft import Preview
from tilesight.table.seat import Seat
from tilesight.table.shown import Shown

_ABOUT_THE_SET = ("other_letter", "other_values")


def describe(step: Step, t: Translator) -> str:
    # The passes that came with a play are not what anyone remembers entering.
    added = [turn for turn in step.added if not isinstance(turn.event, Pass) or turn is step.added[-1]]
    return "; ".join([*_edits(step, t), *(_turn(step.after, turn, t) for turn in added)])


def _edits(step: Step, t: Translator) -> list[str]:
    kind, game = step.kind, step.before if step.kind == "removed" else step.after
    if kind not in ("corrected", "inserted", "removed"):
        return [] if kind == "added" else [t(f"undo.{kind}")]
    indexes = [step.index]
    if kind == "corrected":  # one photo may repair several turns
        pairs = enumerate(zip(step.before.turns, step.edited.turns, strict=True))
        indexes += (at for at, (old, new) in pairs if at > step.index and _tiles(old) != _tiles(new))
    return [t(f"undo.{kind}", number=at + 1, what=_turn(game, game.turns[at], t)) for at in indexes]


def _tiles(turn: Turn) -> object:
    return turn.event.tiles if isinstance(turn.event, Play) else None


def _turn(game: Game, turn: Turn, t: Translator) -> str:
    name = player_name(game, turn)
    points = f", {t('speech.points', count=turn.score)}" if name and turn.score else ""
    return f"{name}: " * bool(name) + action(turn, t) + points


def new_totals(step: Step, t: Translator) -> str:
    return t("edit.new_totals", totals=game_words.standings(step.after))


def warnings(step: Step, t: Translator) -> list[str]:
    """What an edit does to the later turns and the end."""
    more = len(step.after.misfits) - len(step.before.misfits)
    unfitting = [t("edit.will_misfit", count=more)] * (more > 0)
    return _surplus(step, t) + unfitting + [t("edit.will_reopen")] * step.reopens


def _surplus(step: Step, t: Translator) -> list[str]:
    return [
        t("verify.surplus_blank" if face == BLANK_SIGN else "verify.surplus", letter=face, count=count)
        for face, count in step.surplus.items()
    ]


def summary(seat: Seat, preview: Preview) -> str:
    """A move in one line."""
    if preview.problem:
        return seat.explain(preview.problem).partition(". ")[0]
    t, plays = seat.t, (turn for turn in preview.turns if not isinstance(turn.event, Pass))
    return " · ".join(f"{action(turn, t)}: {t('speech.points', count=turn.score)}" for turn in plays)


def remarks(seat: Seat, shown: Shown) -> list[str]:
    """What to know before committing, beyond the questions that have buttons."""
    t, texts = seat.t, []
    if shown.proposal and shown.proposal.tiles:  # all else may follow from the wrong set
        return [seat.advise(each) for each in shown.proposal.advice if each.code in _ABOUT_THE_SET]
    if last := shown.recorded_meanwhile:
        texts.append(t("verify.meanwhile", name=player_name(shown.game, last), move=action(last, t)))
    if shown.draft.undone and not seat.table.undone_step:
        texts.append(t("verify.undone"))
    if shown.preview.turns:
        texts += _surplus(Step(shown.game, shown.after), t)
    if shown.base.wordless and not shown.draft.proposed:
        texts.append(t("points.not_on_board"))
    if shown.unsure.difference(shown.new_blanks, *(repair.tiles for repair in shown.repairs)):
        texts.append(t("verify.check_squares"))
    elif shown.needs_a_look:
        texts.append(t("verify.check"))
    if shown.proposal:
        asked = "several_plays" if shown.asks_for_split or shown.catches_up else None
        texts += (seat.advise(advice) for advice in shown.proposal.advice if advice.code != asked)
    return texts


def other_tiles(game: Game, tiles: TileSet, t: Translator) -> str:
    """The offer to count by these."""
    rules = game.rules
    if tiles.key == rules.tiles.key:
        changed = (letter for letter in tiles.letters if tiles.value(letter) != rules.tiles.value(letter))
        label = t("question.values", values=", ".join(f"{x} = {tiles.value(x)}" for x in changed))
    else:
        label = t("question.tiles", name=game_words.tile_set_name(tiles, t))
    if (rack := answers.with_tiles(game, tiles).rules.rack) != rules.rack:
        label = t("question.with_rack", offer=label, rack=rack)
    return label


def finding(seat: Seat, game: Game, repair: vision.Repair) -> str:
    """What the photo shows."""
    squares = sorted(repair.tiles)
    had = [(square, game.board[square]) for square in squares if square in game.board]
    has = [(square, tile) for square in squares if (tile := repair.tiles[square])]
    old, new = (
        ", ".join(f"{tile.face} ({seat.label(square)})" for square, tile in each) for each in (had, has)
    )
    return seat.t(f"repair.{repair.kind}", old=old, new=new)


def effect(game: Game, repair: vision.Repair, t: Translator) -> str:
    """What becomes of that turn."""
    turn = game.turns[repair.turn]
    if repair.kind == "swapped":
        return t("repair.scores_stay")
    if repair.kind == "missed":
        turn = repair.apply(game).turns[repair.turn]
        return t(
            "repair.turn_comes", number=repair.turn + 1, name=player_name(game, turn), new=scored(turn, t)
        )
    if turn.player is None:
        return t("repair.start")
    which = {"number": repair.turn + 1, "name": player_name(game, turn), "old": scored(turn, t)}
    if repair.kind == "dropped":
        return t("repair.turn_goes", **which)
    return t("repair.turn_becomes", **which, new=scored(repair.apply(game).turns[repair.turn], t))


def scored(turn: Turn, t: Translator) -> str:
    return f"{action(turn, t)} ({t('speech.points', count=turn.score)})"
