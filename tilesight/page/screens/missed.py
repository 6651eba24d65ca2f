"""For a finished game: where each play's tiles, or its whole rack, would have scored more."""

from collections import Counter
from dataclasses import replace
from functools import partial
from html import escape

import streamlit as st

from engine import Board, Play, edits, words_of
from engine.analysis import Finding, analysing, shares
from engine.tiles import Rack
from engine.wordlist import CompiledList
from tilesight.i18n import game_words
from tilesight.page.context import Page
from tilesight.page.widgets import components, controls, jobs, word_help
from tilesight.page.widgets.players import name_html, seat_class

_BEST_SHOWN = 3


def show(page: Page) -> None:
    t, game = page.t, page.game
    components.heading(t("nav.missed"))
    if not game.finished:
        controls.text(t("missed.not_finished"))
    elif not any(isinstance(event, Play) for event in game.events):
        controls.text(t("missed.no_plays"))
    elif (word_list := word_help.usable_list(page, game.rules.tiles)) and (found := _found(page, word_list)):
        _shares(page, found)
        finding = _choose_play(page, found)
        _alternatives(page, finding)
        _rack(page, finding)
        components.note(t("missed.method", name=word_list.name))


def _found(page: Page, word_list: CompiledList) -> list[Finding] | None:
    game, basis = page.game, (page.game.rules, word_list.identity)
    earlier_basis, earlier = st.session_state.get("findings", (None, ()))
    steps = partial(analysing, game, word_list, count=_BEST_SHOWN, earlier=earlier * (earlier_basis == basis))
    job = jobs.start(page, ("missed", basis, game.first, repr(game.events)), steps)
    if jobs.waiting_for(job, page.t("missed.working")):
        return None
    st.session_state["findings"] = basis, (findings := job.result())
    return findings


def _shares(page: Page, findings: list[Finding]) -> None:
    t, rows = page.t, []
    for player, (scored, possible) in shares(findings).items():
        percent = 100 * scored // possible if possible else 100
        rows.append(
            f'<div class="{seat_class(player)}">{name_html(page.game.players[player], player)}'
            f"<span>{escape(t('missed.share', scored=scored, possible=possible))}</span>"
            f'<b>{escape(t("missed.percent", percent=percent))}</b><i style="width:{percent}%"></i></div>'
        )
    st.html(f'<div class="ts-card ts-shares">{"".join(rows)}</div>')


def _gap(finding: Finding) -> int:
    return finding.possible - finding.scored


def _choose_play(page: Page, findings: list[Finding]) -> Finding:
    """It opens on the greatest miss, and the arrows go from miss to miss."""
    t, game, slot = page.t, page.game, f"missed-play-{page.table.id}"
    by_index = {finding.index: finding for finding in findings}
    if st.session_state.get(slot) not in by_index:
        st.session_state[slot] = max(findings, key=_gap).index
    chosen: int = st.session_state[slot]
    misses = [finding.index for finding in findings if _gap(finding)]

    def name(index: int) -> str:
        finding = by_index[index]
        play = f"{index + 1}. {game.players[finding.player]}: {game.turns[index].word}"
        return f"{play} {finding.scored}" + (f" → {finding.possible}" if _gap(finding) else " ✓")

    def go(index: int | None) -> None:
        st.session_state[slot] = index

    key = f"{slot}-{chosen}-{page.revision}"
    picked = controls.select(t("missed.play"), list(by_index), chosen, name, key=key)
    if picked != chosen:
        go(picked)
        st.rerun()
    before = max((index for index in misses if index < chosen), default=None)
    after = min((index for index in misses if index > chosen), default=None)
    with st.container(horizontal=True, key="row-misses"):
        for way, index in (("previous", before), ("next", after)):
            controls.button(page, way, t(f"review.{way}"), partial(go, index), disabled=index is None)
    return by_index[chosen]


def _alternatives(page: Page, finding: Finding) -> None:
    t, game = page.t, page.game
    turn = game.turns[finding.index]
    assert isinstance(turn.event, Play)
    better = [play for play in finding.best if play.score > finding.scored]
    laid = Board(turn.event.tiles)
    options = {}
    for play in better:
        word = words_of(finding.board, play.tiles)[0]
        options[play.tiles] = f"{word} {page.label(word.squares[0])} · {play.score}"
    options[laid] = t("missed.played", move=game_words.move(game, turn, t), points=finding.scored)
    boards, labels = list(options), list(options.values())
    if better:
        question = t("missed.rack_better") if len(finding.rack) > len(laid) else t("missed.same_better")
        key = f"shown-{page.table.id}-{page.revision}-{finding.index}"
        shown = boards[controls.chips(question, range(len(boards)), 0, labels.__getitem__, key=key)]
    else:
        controls.text(t("missed.best", move=game_words.move(game, turn, t), points=finding.scored))
        shown = laid
    board = finding.board.with_tiles(shown)
    components.board(page, board, key="missed-board", marked=list(shown), seat=finding.player)


def _rack(page: Page, finding: Finding) -> None:
    """The tiles that were not laid can be tapped in. They are kept with the play, as a record keeps them."""
    t, game = page.t, page.game
    play, rules = game.events[finding.index], game.rules
    assert isinstance(play, Play)
    laid = tuple(tile.face for tile in play.tiles.values())
    stored = tuple((Counter(finding.rack) - Counter(laid)).elements())
    slot = f"kept-{page.table.id}-{page.revision}-{finding.index}"
    kept: Rack = st.session_state.get(slot, stored)

    def keep(faces: Rack) -> None:
        st.session_state[slot] = faces

    st.html(controls.rack_html(laid + stored, rules.tiles))
    if len(laid) >= rules.rack:
        return
    with st.expander(t("missed.change_rack") if stored else t("missed.add_rack")):
        if kept:
            components.note(t("missed.kept"))
            with controls.tile_row("kept"):
                for at, face in enumerate(kept):
                    controls.tile_button(
                        page, f"kept-{at}-{face}", face, partial(keep, kept[:at] + kept[at + 1 :])
                    )
        if len(laid) + len(kept) < rules.rack:
            components.note(t("missed.pool"))
            with controls.tile_row("unseen"):
                for face in Counter(game.turns[finding.index].board.unseen(rules.tiles)) - Counter(kept):
                    controls.tile_button(page, f"unseen-{face}", face, partial(keep, (*kept, face)))
        unchanged = sorted(kept) == sorted(stored)
        changed = replace(play, rack=tuple(sorted(laid + kept)) if kept else ())
        use = partial(page.change, lambda game: edits.change(game, finding.index, changed))
        controls.button(page, "use-rack", t("missed.use_rack"), use, look="main", disabled=unchanged)
