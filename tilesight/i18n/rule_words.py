"""The rules in force, in sentences."""

from engine import Rules
from tilesight.i18n import Translator


def rulebook(rules: Rules, t: Translator) -> dict[str, list[str]]:
    """The sentences under each heading. Only the options that were chosen are mentioned."""
    play = [
        t("rules.start", rack=rules.rack),
        *([t("draw.redraw_blank")] if rules.redraw_blank else []),
        t("rules.first_play"),
        t("rules.later_play"),
        t("rules.three_letters") if rules.shortest_word == 3 else t("rules.two_letters"),
        t("rules.blank_swap") if rules.swap_blanks else t("rules.blank"),
        t("rules.exchange_full", rack=rules.rack) if rules.exchange_needs_full_rack else t("rules.exchange"),
    ]
    if rules.move_seconds:
        minutes, seconds = divmod(rules.move_seconds, 60)
        play.append(t("rules.move_limit", time=f"{minutes}:{seconds:02}"))
    score = [t("rules.values"), t("rules.premiums"), t("rules.bonus", rack=rules.rack)]

    words = [
        t("rules.allowed"),
        t("rules.checked") if rules.check_words else t("rules.unchecked"),
        t("rules.challenge"),
    ]
    if rules.challenge_cost:
        words.append(t("rules.cost", count=rules.challenge_cost))
    if rules.challenge_bonus:
        gain = "rules.gain_per_word" if rules.challenge_bonus_per_word else "rules.gain"
        words.append(t(gain, count=rules.challenge_bonus))
    if rules.challenge_loses_turn and rules.free_challenges:
        words.append(t("rules.loses_turn_later", number=rules.free_challenges + 1))
    elif rules.challenge_loses_turn:
        words.append(t("rules.loses_turn"))
    if not (rules.challenge_cost or rules.challenge_bonus or rules.challenge_loses_turn):
        words.append(t("rules.free"))

    end = [
        t("rules.end_scoreless", turns=rules.scoreless_turns)
        if rules.scoreless_turns
        else t("rules.end_passes"),
        t("rules.out_double") if rules.going_out == "double" else t("rules.out_transfer"),
    ]
    if rules.clock_minutes:
        end.append(t("rules.clock", minutes=rules.clock_minutes, count=rules.clock_penalty))
    end.append(t("rules.winner_or_draw") if rules.level_is_draw else t("rules.winner"))
    return {
        t("option.play"): play,
        t("rules.score"): score,
        t("option.challenges"): words,
        t("option.end"): end,
    }
