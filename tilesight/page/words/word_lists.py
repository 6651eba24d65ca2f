"""Choosing the word list of a language, and seeing what became of an imported one."""

from collections.abc import Callable, Hashable
from functools import partial

import streamlit as st

from engine import TileSet
from engine.steps import Steps
from engine.wordlist import MAX_BYTES, free
from engine.wordlist.intake import DOUBTFUL, REASONS, Reason
from tilesight.page.context import Page, markdown_safe
from tilesight.page.kit import components, controls, jobs
from tilesight.page.words import word_help
from tilesight.rights import Act
from tilesight.store.word_lists import Receipt, WordLists


def show(page: Page) -> None:
    t, lists = page.t, WordLists(page.site.data)
    components.heading(t("words.title"))
    controls.text(t("words.help"))
    tiles = word_help.choose_tiles(page)
    if _importing(page, tiles):
        return

    with controls.card("list-in-use"), page.explaining():
        _in_use(page, lists, tiles)
    # The lists are shared by all tables.
    if page.grant.may(Act.SET_UP):
        with controls.card("own-list"):
            _bring(page, lists, tiles)
        with controls.advanced(page):
            components.note(t("words.other_formats"))
    else:
        components.note(t("words.host_only"))
    if notices := free.notices(tiles.language):
        with st.expander(t("words.notices")):
            st.text(notices)


def _in_use(page: Page, lists: WordLists, tiles: TileSet) -> None:
    t, own = page.t, lists.own(tiles)
    if not (word_list := own or free.free_list(tiles)):
        components.advice(t("words.none"))
        return
    if lists.switched_off(tiles):
        controls.subheading(t("words.off"))
    else:
        controls.subheading(t("words.own", name=own.name) if own else t("words.free", name=word_list.name))
        word_help.ready(page, word_list)
        if receipt := lists.receipt(tiles):
            _receipt(page, lists, tiles, receipt)
        elif not own and tiles.language in free.AMENDED:
            components.note(t("words.model_made"))
    if page.grant.may(Act.SET_UP):
        _changes(page, lists, tiles, has_own=own is not None)


def _job_key(page: Page, tiles: TileSet) -> Hashable:
    return "import", page.site.data, tiles.language


def _import(page: Page, tiles: TileSet, steps: Callable[[], Steps[int]]) -> None:
    jobs.start(page, _job_key(page, tiles), steps)


def _importing(page: Page, tiles: TileSet) -> bool:
    """Show how far an import is, or once how it ended."""
    if not (job := jobs.find(_job_key(page, tiles))):
        return False
    if jobs.waiting_for(job, page.t("words.installing")):
        return True
    job.forget()
    with page.explaining():
        page.notify(page.t("words.installed", count=job.result()))
    return False


def _receipt(page: Page, lists: WordLists, tiles: TileSet, receipt: Receipt) -> None:
    t = page.t
    outcome = t("words.some_skipped") if receipt.skipped else t("words.none_skipped")
    controls.text(f"{t('words.installed', count=receipt.words)} {outcome}")

    def offer(label: str, reason: Reason) -> None:
        if page.grant.may(Act.SET_UP):
            steps = partial(lists.reinstalling, tiles, {*receipt.also} ^ {reason})
            controls.button(page, f"also-{reason}", label, partial(_import, page, tiles, steps))

    for reason in REASONS:
        kind = t(f"skipped.{reason}")
        if reason in receipt.also:
            offer(t("words.leave_out", kind=kind), reason)
        if skipped := receipt.skipped.get(reason):
            with st.expander(markdown_safe(f"{kind}: {skipped.count}")):
                more = skipped.count > len(skipped.examples)
                controls.text(" · ".join(skipped.examples) + " …" * more)
                if reason in DOUBTFUL and reason not in receipt.also:
                    offer(t("words.take"), reason)


def _changes(page: Page, lists: WordLists, tiles: TileSet, *, has_own: bool) -> None:
    t, off = page.t, lists.switched_off(tiles)
    label = t("words.switch_on") if off else t("words.switch_off")
    controls.button(page, "switch-list", label, partial(lists.switch, tiles, off=not off), about=str(off))
    if st.session_state.get("removing-list") == tiles.language:
        remove = partial(lists.remove, tiles)
        controls.confirm(page, "removing-list", remove, keep=t("words.keep"), go_ahead=t("words.remove"))
    elif has_own:
        ask = controls.remember("removing-list", tiles.language)
        controls.button(page, "remove-list", t("words.remove"), ask, look="quiet")


def _bring(page: Page, lists: WordLists, tiles: TileSet) -> None:
    t = page.t
    controls.subheading(t("words.bring"))
    components.note(t("words.formats"))
    attempt = st.session_state.get("lists-installed", 0)
    chosen = st.file_uploader(
        t("words.files"),
        accept_multiple_files=True,
        max_upload_size=MAX_BYTES // 1_000_000,
        key=f"list-files-{attempt}",
    )

    def install() -> None:
        st.session_state["lists-installed"] = attempt + 1
        _import(page, tiles, lambda: lists.installing(tiles, {file.name: file.getvalue() for file in chosen}))

    controls.button(page, "install-list", t("words.install"), install, look="main", disabled=not chosen)
