"""The rules of an evening's games, and what a round without a game counts for."""

from dataclasses import replace
from functools import partial

from engine import Rules, TileSet, tile_set_keys
from tilesight.club import changes
from tilesight.club.evening import Counts
from tilesight.i18n import game_words
from tilesight.page.context import Page
from tilesight.page.evening.desk import Desk
from tilesight.page.kit import components, controls, fields
from tilesight.page.setup import rules_form
from tilesight.store.choices import Choices, changed_options, presets_for


def summary(desk: Desk) -> str:
    t, evening = desk.page.t, desk.evening
    preset = t(f"preset.{evening.preset}")
    if changed_options(evening.rules, evening.preset):
        preset = t("option.changed", name=preset)
    tiles = game_words.tile_set_name(evening.rules.tiles, t)
    return f"{tiles} · {preset} · {t('evening.bye_counts', spread=evening.counts.bye)}"


def usual(page: Page, tile_key: str, preset: str | None = None) -> tuple[Rules, str]:
    """As the organiser's own table last played with these tiles."""
    choices, tiles = Choices(page.site.store, page.place), TileSet.for_language(tile_key)
    preset = preset or choices.preset(tiles.language)
    return choices.rules(choices.tiles(tile_key) or tiles, preset), preset


def show(desk: Desk) -> None:
    page, evening = desk.page, desk.evening
    t, rules = page.t, evening.rules
    components.heading(t("option.title"))
    keys = list(dict.fromkeys([*tile_set_keys(), rules.tiles.key]))

    def tile_name(key: str) -> str:
        return game_words.tile_set_name(rules.tiles, t) if key == rules.tiles.key else t(f"tile_set.{key}")

    key = controls.select(t("option.tile_set"), keys, rules.tiles.key, tile_name, key="evening-tiles")
    tiles = rules.tiles if key == rules.tiles.key else usual(page, key, "box")[0].tiles
    presets = presets_for(tiles.language)
    preset = controls.chips(
        t("option.preset"), presets, evening.preset, lambda p: t(f"preset.{p}"), key=f"evening-preset-{key}"
    )
    components.note(t(f"preset_help.{preset}"))
    if (tiles, preset) != (rules.tiles, evening.preset):
        rules = Rules.for_tiles(tiles, preset=preset)
    key = f"evening-{key}-{preset}"
    rules = rules_form.family_options(page, rules, key=key)
    with controls.advanced(page):
        rules = rules_form.club_options(page, rules, key=key)
        rules = replace(rules, tiles=rules_form.tile_values(page, rules.tiles, key=key))

    controls.subheading(t("evening.counts"))
    components.note(t("evening.counts_help"))
    counts = Counts(
        fields.number(page, t("evening.count_bye"), evening.counts.bye, key="count-bye"),
        fields.number(page, t("evening.count_missed"), evening.counts.missed, key="count-missed"),
        fields.number(page, t("evening.count_forfeit"), evening.counts.forfeit, key="count-forfeit"),
    )
    save = desk.then_back(partial(changes.set_rules, rules=rules, preset=preset, counts=counts))
    controls.button(page, "save-rules", t("evening.save"), save, look="main", icon="check")
    desk.link("overview", t("evening.to_overview"), look="quiet")
