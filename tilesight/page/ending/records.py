"""Taking a game out as GCG, CSV or a printable page, and bringing one in from GCG."""

from dataclasses import replace

import streamlit as st

from engine import TileSet, TilesightError, gcg, tile_set_keys
from tilesight import exports
from tilesight.i18n import game_words
from tilesight.page.context import Page, markdown_safe
from tilesight.page.kit import components, controls, players
from tilesight.page.review import lesson
from tilesight.review.kept_racks import game_to_hand_over

_BINARY = "application/octet-stream"  # as text/plain, a phone would add ".txt" to the name
_WOOGLES = "https://woogles.io/editor"


def show(page: Page) -> None:
    t, game = page.t, page.game
    components.heading(t("export.title"))
    with controls.card("print"):
        sheet = exports.printable_page(game, t, players.colours(page), lesson.remarks_to_print(page))
        _download(page, "page", t("export.page"), sheet, "html", "text/html", "print", primary=True)
        components.note(t("export.page_help"))
    with controls.card("csv"):
        _download(page, "csv", t("export.csv"), exports.score_sheet_csv(game, t), "csv", "text/csv", "table")
        components.note(t("export.csv_help"))
    with controls.card("record"):
        _record(page)


def _record(page: Page) -> None:
    """The game record, written for where it is to go, with only what that program will miss."""
    t = page.t
    names = {key: t(f"export.{key}") for key in ("woogles", "quackle", "gcg")}
    goes_to = controls.chips(t("export.record"), list(names), "gcg", names.__getitem__, key="destination")
    game = game_to_hand_over(page.site.store, page.table.id, page.game)
    record = gcg.dumps(game, for_quackle=goes_to == "quackle", for_woogles=goes_to == "woogles")
    if goes_to != "gcg":
        components.advice(*map(page.explain, record.warnings))
    components.note(t(f"export.{goes_to}_help"))
    suffix = "gcg" if goes_to == "gcg" else f"{goes_to}.gcg"
    _download(page, "gcg", t("export.save"), record.data, suffix, _BINARY, "download")
    if goes_to == "woogles":
        st.link_button(t("export.open_woogles"), _WOOGLES, icon=":material/open_in_new:", width="stretch")


def _download(
    page: Page, kind: str, label: str, data: bytes, suffix: str, mime: str, icon: str, primary: bool = False
) -> None:
    st.download_button(
        label,
        data,
        exports.file_name(page.game, suffix),
        mime,
        key=f"export-{kind}",
        on_click="ignore",
        type="primary" if primary else "secondary",
        icon=f":material/{icon}:",
        width="stretch",
    )


def import_form(page: Page) -> None:
    """Read a GCG file, show what it holds, and store it as a game on request."""
    t = page.t
    attempt = st.session_state.get("records-imported", 0)
    controls.subheading(t("import.title"))
    file = st.file_uploader(t("import.file"), max_upload_size=1, key=f"record-{attempt}")
    names = {key: game_words.tile_set_name(TileSet.for_language(key), t) for key in tile_set_keys()}
    names = {"": t("import.from_file"), **names}
    key = controls.select(t("option.tile_set"), list(names), "", names.__getitem__, key="record-tiles")
    if file is None:
        return
    try:
        record = gcg.loads(file.getvalue(), tiles=TileSet.for_language(key) if key else None)
    except TilesightError as error:
        reason = error.values.get("reason")
        words = t.error(error, reason=t.error(reason)) if reason else t.error(error)
        st.error(markdown_safe(words), icon=":material/error:")
        return
    game = record.game
    controls.text(f"{game_words.standings(game)} ({game_words.tile_set_name(game.rules.tiles, t)})")
    components.advice(*map(page.explain, record.warnings))
    if record.disagreements:
        lines = ", ".join(str(disagreement.line) for disagreement in record.disagreements)
        components.advice(t("import.disagreements", count=len(record.disagreements), lines=lines))
    if same := page.site.store.same_game(game, place=page.visible_place):
        components.advice(t("import.again"))
        controls.link(page, "open-same", t("import.open"), "review", look="main", game=same)

    def take() -> None:
        # A record holds no pictures, so the ids of its photos would point nowhere.
        events = [replace(event, photo=None) for event in game.events]
        game_id = page.create_game(replace(game, events=events), kind="imported")
        st.session_state["records-imported"] = attempt + 1
        page.go("review", game=game_id)

    controls.button(page, "take-record", t("import.take"), take, look="quiet" if same else "main")
