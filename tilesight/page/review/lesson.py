"""The review's part for a finished game: each player's share, the greatest misses, and better plays."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from html import escape

import streamlit as st

from engine import Board, Game, Play, TilesightError, words_of
from engine.analysis import Finding
from engine.steps import Steps, stage
from engine.wordlist import CompiledList
from tilesight.i18n import game_words, share_words
from tilesight.page.context import Page
from tilesight.page.kit import components, controls, jobs
from tilesight.page.kit.players import name_html, seat_class
from tilesight.page.words import meanings, word_help
from tilesight.site import Site
from tilesight.store.shares import lacking_shares, store_shares
from tilesight.store.word_lists import WordLists
from tilesight.table.lesson import Lesson, game_with_racks, learning

_OTHER_MISSES_SHOWN = 3


def of_open_game(page: Page) -> Lesson | None:
    """`None` during a game, when it would be a hint, and until it is worked out."""
    if not (page.game.finished and any(isinstance(event, Play) for event in page.game.events)):
        return None
    if not (word_list := word_help.usable_list(page, page.game.rules.tiles)):
        return None
    game, basis = (
        game_with_racks(page.site.store, page.table.id, page.game),
        (page.game.rules, word_list.identity),
    )
    earlier_basis, earlier = st.session_state.get("findings", (None, ()))
    steps = partial(learning, game, word_list, earlier if earlier_basis == basis else ())
    job = jobs.start(page, ("lesson", basis, game.first, repr(game.events)), steps)
    if jobs.waiting_for(job, page.t("lesson.working")):
        return None
    lesson = job.result()
    st.session_state["findings"] = basis, tuple(lesson.findings.values())
    _remember(page.site, page.table.id, page.revision, lesson)
    return lesson


def catch_up(page: Page, game_ids: Collection[str]) -> None:
    """Have the shares worked out that these games still lack, and show how far that is."""
    site = page.site
    if lacking := sorted(lacking_shares(site.store).intersection(game_ids)):
        key = ("shares", site.data, *lacking)
        job = jobs.start(page, key, partial(_catching_up, site, lacking))
        if not jobs.waiting_for(job, page.t("lesson.working")):
            job.forget()
            job.result()


def _catching_up(site: Site, game_ids: list[str]) -> Steps[None]:
    for number, game_id in enumerate(game_ids):
        with suppress(TilesightError):  # a game that cannot be read, or searched, has no share
            saved = site.store.saved_game(game_id)
            word_list = WordLists(site.data).in_use(saved.game.rules.tiles)
            if saved.game.finished and word_list:
                steps = _learning_when_ready(game_with_racks(site.store, game_id, saved.game), word_list)
                lesson = yield from stage(steps, number / len(game_ids), (number + 1) / len(game_ids))
                _remember(site, game_id, saved.revision, lesson)


def _learning_when_ready(game: Game, word_list: CompiledList) -> Steps[Lesson]:
    yield from stage(word_list.prepare(), 0, 0)
    return (yield from learning(game, word_list))


def _remember(site: Site, game_id: str, revision: int, lesson: Lesson) -> None:
    with suppress(TilesightError):  # a full disk: it is worked out again next time
        # A rack may have been added while this was worked out.
        if game_with_racks(site.store, game_id, lesson.game).events == lesson.game.events:
            store_shares(site.store, game_id, revision, lesson.season_shares)


def show_shares(page: Page, lesson: Lesson) -> None:
    t, rows = page.t, []
    for player, name in enumerate(page.game.players):
        share, moves = lesson.share_of(player), lesson.moves_of(player)
        words, figure = share_words.basis(share, moves, t), ""
        if share.percent is not None:
            percent = escape(t("lesson.percent", percent=share.percent))
            figure = f'<b>{percent}</b><i style="--share:{share.percent}%"></i>'
        if share.turns and not lesson.gave_racks(player):
            words += " " + t("lesson.flatters")
        rows.append(
            f'<div class="{seat_class(player)}">{name_html(name, player)}{figure}<p>{escape(words)}</p></div>'
        )
    st.html(f'<div class="ts-card ts-shares">{"".join(rows)}</div>')
    unknown = sum(not held.whole for held in lesson.held.values())
    label = t("lesson.add_racks", count=unknown) if unknown else t("lesson.all_racks")
    controls.link(page, "to-racks", label, "racks", icon="edit", listed=st.query_params.get("listed"))
    if faulty := sum(held.fault is not None for held in lesson.held.values()):
        components.advice(t("lesson.impossible", count=faulty))


def greatest_miss(lesson: Lesson) -> int | None:
    """The index of its move."""
    return next(iter(_misses(lesson)), None)


def show_misses(page: Page, lesson: Lesson, go: Callable[[int], object]) -> None:
    """`go` gets the index of the move that is tapped."""
    t, game = page.t, page.game
    others = [index for index in _misses(lesson) if index not in lesson.missed_racks]
    lists = {"missed_racks": lesson.missed_racks, "other_misses": others[:_OTHER_MISSES_SHOWN]}
    for title, indexes in lists.items():
        if indexes:
            controls.subheading(t(f"lesson.{title}"))
            with st.container(key=f"misses-{title}"):
                for finding in map(lesson.findings.__getitem__, indexes):
                    word = words_of(finding.board, finding.best[0].tiles)[0]
                    values = {"name": game.players[finding.player], "word": word, "best": finding.possible}
                    label = t("lesson.miss", number=finding.index + 1, scored=finding.scored, **values)
                    show = partial(go, finding.index)
                    controls.line_button(page, f"miss-{finding.index}", label, show, player=finding.player)


def _misses(lesson: Lesson) -> list[int]:
    """The greatest first."""
    gaps = {index: finding.possible - finding.scored for index, finding in lesson.findings.items()}
    return sorted(filter(gaps.__getitem__, gaps), key=lambda index: -gaps[index])


def choose_play(page: Page, lesson: Lesson, finding: Finding) -> Board:
    """The rack of a move, and a choice between what was played and what was better. Returns its tiles."""
    t, game = page.t, page.game
    turn, held = game.turns[finding.index], lesson.held[finding.index]
    laid = Board(turn.event.tiles if isinstance(turn.event, Play) else {})
    st.html(controls.rack_html(finding.rack, game.rules.tiles))
    better = [play for play in finding.best if play.score > finding.scored]
    if not better:
        controls.text(t("lesson.best" if held.whole else "lesson.best_of_known"))
        return laid
    words = [words_of(finding.board, play.tiles)[0] for play in better]
    labels = [f"{w} {page.label(w.squares[0])} · {play.score}" for w, play in zip(words, better, strict=True)]
    labels.append(t("lesson.played", move=game_words.move(game, turn, t), points=finding.scored))
    question = t("lesson.rack_better" if held.whole else "lesson.known_better")
    key = f"shown-{page.table.id}-{finding.index}-{hash(tuple(labels))}"
    chosen = controls.chips(question, range(len(labels)), 0, labels.__getitem__, key=key)
    if chosen == len(better):
        return laid
    if links := meanings.links_html(page, words[chosen].text, game.rules.tiles):
        st.html(links)
        meanings.say_that_they_leave(page, game.rules.tiles)
    return better[chosen].tiles


def explain(page: Page) -> None:
    """How the figures come about, and where to learn more."""
    if word_list := WordLists(page.site.data).in_use(page.game.rules.tiles):
        components.note(page.t("lesson.method", name=word_list.name))
    controls.link(page, "hand-over", page.t("lesson.hand_over"), "export", look="quiet")
