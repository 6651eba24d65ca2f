"""The options of a game, and the presets that bundle them."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, Literal

from engine.errors import RulesError
from engine.tiles import TileSet

_LETTERED_ROWS = {"ca", "de", "es", "fr", "it", "nl", "pl"}
PRESETS: Mapping[str, Mapping[str, Any]] = {
    "box": {},
    "strict": {"shortest_word": 3},
    "classic": {"rack": 8},
    "tournament": {
        "going_out": "double",
        "challenge_cost": 10,
        "exchange_needs_full_rack": True,
        "clock_minutes": 30,
        "scoreless_turns": 6,
        "level_is_draw": True,
    },
    "learners": {"check_words": True},
    "german-competition": {
        "challenge_cost": 10,
        "exchange_needs_full_rack": True,
        "clock_minutes": 30,
        "level_is_draw": True,
    },
    "czech-competition": {
        "move_seconds": 120,
        "challenge_loses_turn": True,
        "free_challenges": 2,
        "scoreless_turns": 6,
        "redraw_blank": True,
        "level_is_draw": True,
    },
}
"""How each preset differs from the box rules. ``classic`` also takes the ``de-classic`` tiles."""

OPTION_RANGES = {
    "rack": (2, 15),
    "shortest_word": (2, 3),
    "challenge_cost": (0, 1000),
    "challenge_bonus": (0, 1000),
    "free_challenges": (0, 100),
    "move_seconds": (0, 3600),
    "clock_minutes": (0, 1000),
    "clock_penalty": (0, 1000),
    "scoreless_turns": (0, 100),
}
# Stored only where they are used, so that a game without them is stored as it always was.
_LATER_OPTIONS = (
    "challenge_bonus_per_word",
    "free_challenges",
    "move_seconds",
    "level_is_draw",
    "swap_blanks",
    "redraw_blank",
)


@dataclass(frozen=True, kw_only=True)
class Rules:
    """Everything that players agree on before a game. Vary it with ``dataclasses.replace``."""

    tiles: TileSet
    rack: int = 7
    """Tiles on a rack. Laying that many at once earns the 50 points."""
    shortest_word: int = 2
    """Letters that each word needs after the first play, unless the play is a single tile."""
    challenge_cost: int = 0
    """Points that the challenger loses when the play stands."""
    challenge_bonus: int = 0
    """Points that the player gains when the play stands."""
    challenge_bonus_per_word: bool = False
    """Whether that bonus is for each word challenged, and not for the whole play."""
    challenge_loses_turn: bool = False
    """Whether the challenger loses a turn when the play stands."""
    free_challenges: int = 0
    """How many failed challenges each player has before one costs a turn."""
    going_out: Literal["transfer", "double"] = "transfer"
    """Going out gains what the others lose, or twice their racks while they lose nothing."""
    exchange_needs_full_rack: bool = False
    check_words: bool = False
    """Whether words are looked up before every commit, and not only on a challenge."""
    clock_minutes: int = 0
    """Minutes for each player; 0 for no clock."""
    clock_penalty: int = 10
    """Points lost per started minute over."""
    move_seconds: int = 0
    """The limit for each move; 0 for none. The page counts down and signals; the players enforce it."""
    scoreless_turns: int = 0
    """Scoreless turns in a row that end the game; with 0, everyone passing twice running does."""
    level_is_draw: bool = False
    """Whether level totals are a draw. Otherwise the higher total before the racks were counted wins."""
    swap_blanks: bool = False
    """Whether a blank on the board may be swapped for the letter that it stands for."""
    redraw_blank: bool = False
    """Whether a blank is drawn again in the draw for the first turn. Otherwise it beats every letter."""
    lettered_rows: bool = False
    """Whether screens letter the rows and number the columns, as most European boards do."""

    def __post_init__(self) -> None:
        for option, (low, high) in OPTION_RANGES.items():
            value = getattr(self, option)
            if not isinstance(value, int) or not low <= value <= high:
                raise RulesError("bad_option", option=option, value=value, allowed=f"{low}-{high}")
        if self.going_out not in ("transfer", "double"):
            raise RulesError(
                "bad_option", option="going_out", value=self.going_out, allowed="transfer, double"
            )

    @property
    def timed(self) -> bool:
        """Whether the game has a clock, for the whole game or for each move."""
        return bool(self.clock_minutes or self.move_seconds)

    @staticmethod
    def for_language(key: str, *, preset: str = "box") -> "Rules":
        """The rules of a preset, one of ``PRESETS``, for the built-in tile set ``key``."""
        return Rules.for_tiles(TileSet.for_language(key), preset=preset)

    @staticmethod
    def for_tiles(tiles: TileSet, *, preset: str = "box") -> "Rules":
        """The rules of a preset for any tile set."""
        if preset not in PRESETS:
            raise RulesError("unknown_preset", key=preset, known=", ".join(PRESETS))
        if preset == "classic":
            tiles = TileSet.for_language("de-classic")
        box = Rules(tiles=tiles, rack=tiles.rack, lettered_rows=tiles.language in _LETTERED_ROWS)
        return replace(box, **PRESETS[preset])

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON, with a full copy of the tile set."""
        options = {field.name: getattr(self, field.name) for field in fields(self)}
        used = {name: value for name, value in options.items() if value or name not in _LATER_OPTIONS}
        return used | {"tiles": self.tiles.to_dict()}

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "Rules":
        """The reverse of ``to_dict``. Options that are missing take their defaults."""
        return Rules(**{**data, "tiles": TileSet.from_dict(data["tiles"])})
