"""Challenging the last play. No word is looked up until the players ask, and they decide."""

import time
from collections.abc import Sequence
from functools import partial
from html import escape

import streamlit as st

from engine import Event, FailedChallenge, Turn, Withdraw, Word
from engine.wordlist import WordList, judge
from tilesight.i18n import game_words, turn_words
from tilesight.page.context import Page, markdown_safe
from tilesight.page.kit import components, controls
from tilesight.page.turn import blanks, clock
from tilesight.page.words import meanings, word_help
from tilesight.store.word_lists import WordLists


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
    _look_up(page, words, slot)

    named = tuple(word.text for word in words)
    stands = FailedChallenge(challenger, words=named)
    stand = partial(_decide, page, stands, t("challenge.stood"))
    controls.button(page, "stands", t("challenge.stands"), stand, disabled=bool(play.words and not words))
    if price := game_words.price_of(game, stands, t):
        components.note(price)
    withdraw = partial(_decide, page, Withdraw(play.player, words=named), t("challenge.withdrawn"))
    controls.button(page, "withdraw", t("challenge.withdraw"), withdraw)
    components.note(t("challenge.withdraw_help", name=game.players[play.player]))


def learner_check(page: Page, words: Sequence[Word]) -> None:
    """The list's verdicts before a commit. Shows nothing unless the game's rules ask for them."""
    rules = page.game.rules
    if rules.check_words and words:
        if (word_list := WordLists(page.site.data).in_use(rules.tiles)) is None:
            components.note(page.t("challenge.no_list"))
        elif word_help.ready(page, word_list):
            _verdicts(page, words, word_list, brief=True)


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


def _look_up(page: Page, words: Sequence[Word], slot: str) -> None:
    """A verdict shows only for the very words that the players have asked about."""
    t, word_list = page.t, WordLists(page.site.data).in_use(page.game.rules.tiles)
    if word_list is None:
        controls.text(t("challenge.no_list"))
    elif st.session_state.get(slot) == words:
        if word_help.ready(page, word_list):
            _verdicts(page, words, word_list)
    else:
        ask = controls.remember(slot, words)
        controls.button(page, "look-up", t("challenge.look_up"), ask, look="main", disabled=not words)
        components.note(t("challenge.without_list"))
        word_help.ready(page, word_list)


def _verdicts(page: Page, words: Sequence[Word], word_list: WordList, *, brief: bool = False) -> None:
    t = page.t
    with page.explaining():
        verdicts = judge(words, word_list)
        if brief:
            # A line for each verdict, so that the commit button stays on a phone's screen.
            alike = {v: [str(word) for word in words if verdicts[word.text] is v] for v in verdicts.values()}
            shown = [(verdict, f"<b>{escape(', '.join(texts))}</b>") for verdict, texts in alike.items()]
        else:
            tile_set = page.game.rules.tiles
            shown = [
                (
                    verdicts[word.text],
                    components.tiles_html(word.tiles, tile_set)
                    + meanings.links_html(page, word.text, tile_set),
                )
                for word in words
            ]
        word_help.show_verdicts(page, shown, look="brief" if brief else "whole")
        source = t("challenge.list", name=word_list.name)
        components.note(source if brief else f"{source} {t('challenge.you_decide')}")
        if not brief:
            meanings.say_that_they_leave(page, page.game.rules.tiles)


def _decide(page: Page, event: Event, notice: str) -> None:
    page.change(lambda game: game.after(event, time=time.time()))
    page.notify(notice)
    page.go()
