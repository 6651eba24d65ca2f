"""A turn as a card: who played what, the score, and how it adds up."""

from html import escape

from engine import Game, Play, Score, Turn
from tilesight.i18n import Translator
from tilesight.i18n.turn_words import action, player_name
from tilesight.page.kit.players import name_html, seat_class


def card_html(game: Game, turn: Turn, t: Translator, *, remark: str = "", with_sum: bool = True) -> str:
    name = player_name(game, turn)
    seat = turn.player if name else None
    who = " · ".join(filter(None, ("" if seat is None else name_html(name, seat), escape(remark))))
    score = signed(turn.score) if turn.score or isinstance(turn.event, Play) else ""
    return (
        f'<div class="ts-move {seat_class(seat)}"><div class="ts-move-who">{who}</div>'
        f'<div class="ts-move-word">{action_html(turn, t)}</div><div class="ts-move-score">{score}</div>'
        f"{sum_html(turn.breakdown, t) if turn.breakdown and with_sum else ''}</div>"
    )


def problem_html(text: str) -> str:
    return f'<div class="ts-move" role="alert"><div class="ts-move-problem">{escape(text)}</div></div>'


def action_html(turn: Turn, t: Translator) -> str:
    """A blank's letter is set off, so that it is not taken for a slip of the pen."""
    if not isinstance(turn.event, Play) or not turn.words:
        return escape(action(turn, t))
    letters = (
        f'<span class="ts-blank-letter">{escape(str(tile))}</span>' if tile.blank else escape(tile.letter)
        for tile in turn.words[0].tiles
    )
    return f'<span translate="no">{"".join(letters)}</span>'


def signed(points: int) -> str:
    return str(points).replace("-", "−")


def sum_html(score: Score, t: Translator) -> str:
    parts = [f"<b>{escape(str(word.word))}</b> {word.formula} = {word.points}" for word in score.words]
    if score.bonus:
        parts.append(f"<b>{t('verify.whole_rack')}</b> +{score.bonus}")
    return f'<div class="ts-move-sum">{"".join(f"<span>{part}</span> " for part in parts)}</div>'
