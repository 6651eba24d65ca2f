"""The lesson in a few words: what was better, and why."""

from collections import Counter

from engine import words_of
from engine.advice import Choice, Outlook, without
from engine.tiles import BLANK_SIGN, Rack
from tilesight.exports.replay import Remark
from tilesight.i18n import Translator
from tilesight.review.lesson import Lesson
from tilesight.review.moments import CLEARLY, Moment

_TILES_NAMED = 2


def for_replay(lesson: Lesson, t: Translator) -> dict[int, Remark]:
    return {
        index: Remark(
            verdict(moment, t),
            moment.finding.rack if moment.rack_known else (),
            moment.better.tiles if moment.better else {},
        )
        for index, moment in lesson.moments.items()
    }


def hint(moment: Moment, t: Translator) -> str:
    """That a move was missed, without giving it away."""
    if moment.missed_whole_rack:
        return t("lesson.hint_whole")
    return t("lesson.hint" if moment.rack_known else "lesson.hint_same_tiles")


def verdict(moment: Moment, t: Translator) -> str:
    finding, played = moment.finding, moment.played
    if better := moment.better:
        return t("lesson.better", move=move(moment, better, t), why=why(moment, better, played, t))
    if not moment.rack_known:
        return t("lesson.best_of_known")
    if moment.guessed:
        return t("lesson.fair_exchange")
    if moment.loss:
        return t("lesson.nearly_best")
    if finding.possible > played.score:
        highest = finding.outlook.playing(finding.best[0].tiles, finding.best[0].score)
        return t("lesson.wise", move=move(moment, highest, t), why=why(moment, played, highest, t))
    return t("lesson.best")


def on_answer(moment: Moment, answer: Choice, t: Translator) -> str:
    advised = moment.finding.advised
    if not (advised and moment.beats(advised, answer)):
        return t("answer.best", move=move(moment, answer, t))
    rank = "keeps_worse" if answer.score > moment.played.score else "no_better"
    if moment.beats(answer, moment.played):
        rank = "better"
    return t(f"answer.{rank}", move=move(moment, answer, t))


def move(moment: Moment, choice: Choice, t: Translator) -> str:
    if not choice.tiles:
        return t("lesson.exchange", tiles=" ".join(choice.exchanged))
    word = words_of(moment.finding.board, choice.tiles)[0]
    square = word.squares[0].label(lettered_rows=moment.finding.outlook.rules.lettered_rows)
    return f"{word} {square} ({choice.score:+})"


def why(moment: Moment, one: Choice, other: Choice, t: Translator) -> str:
    """What speaks for `one`: “9 points fewer, but keeps the S and the blank”."""
    more = one.score - other.score
    points = t("why.more" if more > 0 else "why.fewer", count=abs(more)) if more else t("why.same")
    reason = "" if moment.guessed else _reason(moment.finding.outlook, one, other, t)
    return t("why.also" if more >= 0 else "why.but", points=points, reason=reason) if reason else points


def _reason(outlook: Outlook, one: Choice, other: Choice, t: Translator) -> str:
    if len(one.tiles) == outlook.rules.rack > len(other.tiles):
        return t("why.whole_rack")
    if outlook.others_hold is not None and other.kept and not one.kept:
        return t("why.goes_out")
    gain = outlook.worth(one.kept) - outlook.worth(other.kept)
    if gain <= 0 or (gain < CLEARLY and one.score > other.score):
        return ""
    # A tile is named if it matters by itself, among those beside it.
    assets = {f: w for f, w in _margins(outlook, one.kept, other.kept).items() if w >= CLEARLY}
    burdens = {f: -w for f, w in _margins(outlook, other.kept, one.kept).items() if -w >= CLEARLY}
    key, weights = max(("keeps", assets), ("rids", burdens), key=lambda pair: sum(pair[1].values()))
    if faces := sorted(weights, key=weights.__getitem__)[-_TILES_NAMED:]:
        faces.sort(key=lambda face: (face == BLANK_SIGN, face))
        names = [t("why.blank") if face == BLANK_SIGN else t("why.tile", letter=face) for face in faces]
        return t(f"why.{key}", tiles=t("why.both", one=names[0], other=names[1]) if names[1:] else names[0])
    if outlook.others_hold is not None or not one.kept:
        return t("why.rids", tiles=" ".join(without(other.kept, one.kept)))
    return t("why.mix", tiles=" ".join(one.kept))


def _margins(outlook: Outlook, kept: Rack, others: Rack) -> dict[str, float]:
    """For each tile that only `kept` has: how much it adds there."""
    extra = Counter(kept) - Counter(others)
    return {face: outlook.worth(kept) - outlook.worth(without(kept, [face] * n)) for face, n in extra.items()}
