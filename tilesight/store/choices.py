"""The rules that a table chose last, so that its next game starts with names and one tap."""

from dataclasses import fields, replace
from typing import Any

from engine import PRESETS, Rules, TileSet, TilesightError, tilefile
from engine.tiles import tile_set_keys
from tilesight.store import Store

SETTING = "choices-"
_CLASSIC_TILES = "de-classic"
_LANGUAGE_OF_PRESET = {"classic": "de", "german-competition": "de", "czech-competition": "cs"}


class Choices:
    """Options are remembered as differences from the preset, and tiles for each language."""

    def __init__(self, store: Store, place: int) -> None:
        self._store, self._key = store, f"{SETTING}{place}"
        self._kept = store.setting(self._key, {})
        # Earlier releases kept the classic preset's tiles as the table's own German ones.
        tiles = self._kept.get("tiles", {})
        if self._kept.get("preset") == "classic" and _CLASSIC_TILES not in tiles and "de" in tiles:
            tiles[_CLASSIC_TILES] = tiles.pop("de")

    def preset(self, language: str) -> str:
        """The last preset, if it suits these tiles."""
        preset = self._kept.get("preset")
        return str(preset) if preset in presets_for(language) else "box"

    def tiles(self, key: str) -> TileSet | None:
        """The set that these players use for a built-in one; ``None`` before their first such game."""
        try:
            return tilefile.from_data(self._kept.get("tiles", {}).get(key))
        except TilesightError:
            return None

    def rules(self, tiles: TileSet, preset: str) -> Rules:
        """The preset's rules, with the options last chosen if it is the last preset."""
        if preset == "classic" and tiles.key != _CLASSIC_TILES:
            tiles = self.tiles(_CLASSIC_TILES) or tiles
        rules = _preset_rules(tiles, preset)
        try:
            return replace(rules, **self._kept["options"]) if preset == self._kept["preset"] else rules
        except (KeyError, TypeError, TilesightError):
            return rules

    def remember(self, key: str, preset: str, rules: Rules) -> None:
        """Keep the choices of a game that starts with the tile set ``key`` selected.

        The classic preset's tiles are kept apart, so that they go when another preset is chosen.
        """
        self._kept |= {"preset": preset, "options": changed_options(rules, preset)}
        self.remember_tiles(_CLASSIC_TILES if preset == "classic" else key, rules.tiles)

    def correct_tiles(self, before: TileSet, after: TileSet) -> None:
        """Keep the tiles that a game under way was changed to, in the place of those it began with."""
        by_preset = self._kept.get("preset") == "classic" and before.key == after.key == _CLASSIC_TILES
        self.remember_tiles(_CLASSIC_TILES if by_preset else after.language, after)

    def remember_tiles(self, key: str, tiles: TileSet) -> None:
        self._kept["tiles"] = self._kept.get("tiles", {}) | {key: tiles.to_dict()}
        self._store.set_setting(self._key, self._kept)


def with_corrected_tiles(ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    """One table's choices, with a backup's tile sets wherever ours are only the built-in ones."""
    tiles = ours.get("tiles", {})
    built_in = {key: TileSet.for_language(key).to_dict() for key in tile_set_keys()}
    own = {key: each for key, each in tiles.items() if each != built_in.get(key)}
    return ours | {"tiles": tiles | theirs.get("tiles", {}) | own}


def presets_for(language: str) -> list[str]:
    """The presets that make sense for tiles of this language."""
    return [preset for preset in PRESETS if _LANGUAGE_OF_PRESET.get(preset, language) == language]


def changed_options(rules: Rules, preset: str) -> dict[str, object]:
    """The options in which ``rules`` differ from the preset."""
    plain = _preset_rules(rules.tiles, preset)
    options = {field.name: getattr(rules, field.name) for field in fields(rules) if field.name != "tiles"}
    return {name: value for name, value in options.items() if value != getattr(plain, name)}


def _preset_rules(tiles: TileSet, preset: str) -> Rules:
    rules = Rules.for_tiles(tiles, preset=preset)
    # A classic set may have had its values corrected by the players.
    return replace(rules, tiles=tiles) if rules.tiles.key == tiles.key else rules
