"""What a backup or a sent game brings, in words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from tilesight.i18n import Translator
from tilesight.store.arrival import Arrival, Named

_NAMED_AT_MOST = 12


def report(arrival: Arrival, t: Translator) -> list[str]:
    games, evenings = Counter(arrival.games.values()), Counter(arrival.evenings.values())
    counts = {
        "games": games["new"] + games["newer"],
        "richer": games["richer"],
        "evenings": evenings["new"] + evenings["newer"],
        "forks": games["forked"] + evenings["forked"],
    }
    names = {
        "people": arrival.new_people,
        "seasons": arrival.seasons,
        "word_lists": arrival.word_lists,
        "lists_left_out": arrival.lists_left_out,
    }
    lines = [t(f"arrived.{key}", count=count) for key, count in counts.items() if count]
    return [*lines, *_listing(names, t), *side_effects(arrival, t)] or [t("arrived.nothing")]


def side_effects(arrival: Arrival, t: Translator) -> list[str]:
    """What changes among the things that were here before, and what is left out."""
    names = {
        "renamed": [f"{old} → {new}" for old, new in arrival.renamed],
        "removed": arrival.removed,
        "parted": [" / ".join(names) for names in arrival.parted],
        "changed": arrival.changed,
        "overtaken": [named(game, t) for game in arrival.overtaken],
    }
    return _listing(names, t) + damage(arrival.damaged, t)


def damage(games: Iterable[Named], t: Translator) -> list[str]:
    return [t("arrived.damaged", names=named(game, t)) for game in games]


def named(game: Named, t: Translator) -> str:
    return (
        ", ".join(filter(None, (" – ".join(game.names), t.moment(game.started) if game.started else "")))
        or "?"
    )


def _listing(lists: dict[str, list[str]], t: Translator) -> list[str]:
    return [t(f"arrived.{key}", names=_some(names)) for key, names in lists.items() if names]


def _some(names: Sequence[str]) -> str:
    more = len(names) - _NAMED_AT_MOST
    return ", ".join(names[:_NAMED_AT_MOST]) + f" (+{more})" * (more > 0)
