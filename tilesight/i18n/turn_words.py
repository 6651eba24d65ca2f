"""A game's turns in words, for the score sheet and for speech."""

from engine import (
    End,
    Exchange,
    FailedChallenge,
    Game,
    Join,
    Leave,
    Pass,
    Play,
    Points,
    Scored,
    SwapBlank,
    Turn,
    Withdraw,
)
from tilesight.i18n import Translator


def player_name(game: Game, turn: Turn) -> str:
    player = turn.player
    return game.players[player] if player is not None and 0 <= player < len(game.players) else ""


def main_word(turn: Turn) -> str:
    """With blanks as small letters."""
    return str(turn.words[0]) if turn.words else "?"


def challenged_words(turn: Turn) -> str:
    """The words that were named in a challenge, or else the play's main word."""
    return ", ".join(map(str, turn.challenged)) or main_word(turn)


def action(turn: Turn, t: Translator) -> str:
    """What was done, as a line of the sheet says it."""
    match event := turn.event:
        case Play():
            return main_word(turn)
        case Scored():
            return t("points.line")
        case Pass():
            return t("sheet.pass")
        case Exchange():
            return t("sheet.exchange")
        case Withdraw() if turn.challenged and turn.words[0] not in turn.challenged:
            return t("line.withdrawn_for", word=main_word(turn), words=challenged_words(turn))
        case Withdraw():
            return t("sheet.withdrawn", word=main_word(turn))
        case FailedChallenge():
            failed = t("sheet.failed_challenge", word=challenged_words(turn))
            costs_a_turn = event.player in {*turn.skipped, *turn.standing.skips} - turn.before.skips
            return t("turn.lost_for", challenge=failed) if costs_a_turn else failed
        case SwapBlank():
            return t("line.swap", letter=event.letter)
        case Points():
            return event.reason or t(f"sheet.points_{event.cause}")
        case Leave():
            return t("line.left")
        case Join():
            return t("sheet.joined")
        case End():
            return t("sheet.end")


def result(game: Game, t: Translator) -> str:
    if len(game.players) == 1:
        return t("end.alone", points=t("speech.points", count=game.totals[0]))
    names = ", ".join(game.players[winner] for winner in game.winners)
    return t("totals.wins", name=names) if len(game.winners) == 1 else t("totals.draw", names=names)


def state(game: Game, t: Translator) -> str:
    """Who is to play, or that nobody is."""
    if game.finished:
        return result(game, t)
    return t("turn.over") if game.ending else t("turn.on_turn", name=game.players[game.on_turn])


def lost_turns(game: Game, t: Translator) -> list[str]:
    """Who has just been passed over for a failed challenge, and who is still to be."""
    if not game.turns:
        return []
    last = game.turns[-1]
    lost = [t("turn.lost", name=game.players[player]) for player in last.skipped]
    return lost + [t("turn.will_lose", name=game.players[player]) for player in sorted(last.standing.skips)]


def spoken(game: Game, t: Translator) -> str:
    """The last turn, and who is next, for the browser to say."""
    following = " ".join([*lost_turns(game, t), state(game, t)])
    if game.finished:
        return result(game, t)
    if not game.turns or (turn := game.turns[-1]).player is None:
        return following
    # In capitals a word would be spelt out.
    said = [f"{player_name(game, turn)}: {action(turn, t).lower()}"]
    if turn.score:
        said += [t("speech.points", count=turn.score), t("speech.total", total=turn.totals[turn.player])]
    return ". ".join([*said, following])
