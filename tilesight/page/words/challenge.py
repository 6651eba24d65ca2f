"""Challenging the last play. No word is looked up until the players ask, and they decide."""

import time
from collections.abc import Sequence
from functools import partial
from html import escape

import streamlit as st

from engine import Event, FailedChallenge, Turn, Withdraw, Word
from engine.wordlist import Verdict, WordList, judge
from tilesight.i18n import game_words, turn_words
from tilesight.page.context import Page, markdown_safe
from tilesight.page.kit import components, controls
from tilesight.page.turn import blanks, clock
from tilesight.page.words import meanings, word_help
from tilesight.store.word_lists import WordLists

_WORST_FIRST = (Verdict.NOT_LISTED, Verdict.UNNAMED_BLANK, Verdict.NOUN_OR_NAME, Verdict.LISTED)


def show(page: Page) -> None:
    t, game, play = page.t, page.game, page.game.open_play
    components.heading(t("challenge.title"))
    if play is None or play.player is None:
        controls.text(t("challenge.too_late"))
        return
    components.note(t("challenge.play", name=game.players[play.player], count=play.score))
    # Not the revision: naming a blank, or stopping the clock, must leave the ticks as they are.
    slot = f"challenge-{page.table.id}-{len(game.turns)}-{play.event.time}"
    settled = _settled_words(page, play)
    if settled and settled >= set(play.words):
        if not st.toggle(t("challenge.again"), key=f"{slot}-again"):
            return
        settled = set()
    clock.hold(page)

    others = [seat for seat in game.playing if seat != play.player]
    challenger = others[0]
    if len(others) > 1:
        challenger = controls.player(page, t("challenge.who"), game.on_turn, key=f"{slot}-who", among=others)
    words = _choose_words(page, play, settled, slot)
    blanks.ask_letter(page, words)
    good = _look_up(page, words, slot)

    answers = [partial(_stands, page, play, challenger, words), partial(_withdraw, page, play.player, words)]
    first, second = reversed(answers) if good is False else answers
    first("plain" if good is None else "main")
    second("plain" if good is None else "quiet")


def _stands(page: Page, play: Turn, challenger: int, words: Sequence[Word], look: controls.Look) -> None:
    t, stands = page.t, FailedChallenge(challenger, words=tuple(word.text for word in words))
    act = partial(_decide, page, stands, t("challenge.stood"))
    controls.button(
        page, "stands", t("challenge.stands"), act, look=look, disabled=bool(play.words and not words)
    )
    if price := game_words.price_of(page.game, stands, t):
        components.note(price)


def _withdraw(page: Page, player: int, words: Sequence[Word], look: controls.Look) -> None:
    t, withdraw = page.t, Withdraw(player, words=tuple(word.text for word in words))
    act = partial(_decide, page, withdraw, t("challenge.withdrawn"))
    controls.button(page, "withdraw", t("challenge.withdraw"), act, look=look)
    if look != "quiet":
        components.note(t("challenge.withdraw_help", name=page.game.players[player]))


def learner_check(page: Page, words: Sequence[Word]) -> None:
    """The list's verdicts before a commit. Shows nothing unless the game's rules ask for them."""
    rules = page.game.rules
    if rules.check_words and words:
        if (word_list := WordLists(page.site.data).in_use(rules.tiles)) is None:
            components.note(page.t("challenge.no_list"))
        elif word_help.ready(page, word_list):
            with page.explaining():
                verdicts = judge(words, word_list)
                # A line for each verdict, so that the commit button stays on a phone's screen.
                alike = {v: [str(w) for w in words if verdicts[w.text] is v] for v in verdicts.values()}
                shown = [(v, f"<b>{escape(', '.join(texts))}</b>") for v, texts in alike.items()]
                word_help.show_verdicts(page, shown, look="brief")
                components.note(word_help.source(page, rules.tiles))


def _settled_words(page: Page, play: Turn) -> set[Word]:
    """Tell of the challenges that the play has withstood, and return their words."""
    game, settled = page.game, set[Word]()
    for turn in game.turns:
        if turn.concerns is not None and game.turns[turn.concerns] is play:
            words, name = turn.challenged or turn.words, turn_words.player_name(game, turn)
            components.advice(page.t("challenge.settled", name=name, words=", ".join(map(str, words))))
            settled.update(words)
    return settled


def _choose_words(page: Page, play: Turn, settled: set[Word], slot: str) -> list[Word]:
    for word in play.words[:1]:
        st.html(components.tiles_html(word.tiles, page.game.rules.tiles))
    if len(play.words) < 2:
        return list(play.words)
    controls.text(page.t("challenge.which"))
    with st.container(horizontal=True):
        return [
            word
            for number, word in enumerate(play.words)
            if st.checkbox(markdown_safe(str(word)), value=word not in settled, key=f"{slot}-word-{number}")
        ]


def _look_up(page: Page, words: Sequence[Word], slot: str) -> bool | None:
    """Whether the play is good by the list. It says so only of the very words that were asked about."""
    t, word_list = page.t, WordLists(page.site.data).in_use(page.game.rules.tiles)
    if word_list is None:
        controls.text(t("challenge.no_list"))
    elif st.session_state.get(slot) != words:
        ask = controls.remember(slot, words)
        controls.button(page, "look-up", t("challenge.look_up"), ask, look="main", disabled=not words)
        components.note(t("challenge.without_list"))
        word_help.ready(page, word_list)
    elif word_help.ready(page, word_list):
        with page.explaining():
            return _verdict(page, words, word_list)
    return None


def _verdict(page: Page, words: Sequence[Word], word_list: WordList) -> bool | None:
    """One for the whole play, large enough for the other side of the table."""
    tiles, verdicts = page.game.rules.tiles, judge(words, word_list)
    worst = next(verdict for verdict in _WORST_FIRST if verdict in verdicts.values())
    deciding = [word for word in words if verdicts[word.text] is worst]
    links = "".join(meanings.links_html(page, word.text, tiles) for word in deciding[:1])
    st.html(
        f'<div class="ts-ruling ts-{worst.value}" role="status">'
        f'<i aria-hidden="true">{word_help.SIGNS[worst]}</i>'
        f'<b translate="no">{escape(", ".join(map(str, deciding)))}</b>'
        f"<span>{escape(page.t(f'verdict.{worst.value}'))}</span>"
        f"<small>{escape(word_help.source(page, tiles))}</small>{links}</div>"
    )
    return {Verdict.LISTED: True, Verdict.NOT_LISTED: False}.get(worst)


def _decide(page: Page, event: Event, notice: str) -> None:
    page.change(lambda game: game.after(event, time=time.time()))
    page.notify(notice)
    page.go()
