"""Our texts, in each language that has a folder under `locales/`; see docs/developers/languages.md."""

import json
import re
import tomllib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from importlib.resources import files
from typing import Any, ClassVar, Protocol

_LOCALES = files(__package__) / "locales"
_FACTS = {
    folder.name: json.loads((folder / "language.json").read_bytes())
    for folder in sorted(_LOCALES.iterdir(), key=lambda folder: folder.name)
    if folder.is_dir()
}
LANGUAGES: dict[str, str] = {code: facts["name"] for code, facts in _FACTS.items()}
LANGUAGE_COOKIE = "tilesight-language"
PLURAL_FORMS = {code: {*facts["plurals"], "other"} for code, facts in _FACTS.items()}
_ALL_FORMS = {"zero", "one", "two", "few", "many", "other"}

Text = str | Mapping[str, str]


class Coded(Protocol):
    """An error or a piece of advice: English by `str`, any language by its code and values."""

    MESSAGES: ClassVar[dict[str, str]]

    @property
    def code(self) -> str: ...

    @property
    def values(self) -> Mapping[str, object]: ...


@dataclass(frozen=True)
class Translator:
    """Words texts in one language: `t("bag.count", count=3)`. The result is plain text, not Markdown."""

    language: str = "en"

    def __call__(self, key: str, /, **values: object) -> str:
        text = catalogue(self.language)[key]
        if not isinstance(text, str):
            text = text[plural_form(self.language, values["count"])]
        return text.format(**values)

    def has(self, key: str) -> bool:
        return key in catalogue(self.language)

    def error(self, error: Coded, /, **overrides: object) -> str:
        return self._coded("error", error, overrides)

    def advice(self, advice: Coded, /, **overrides: object) -> str:
        return self._coded("advice", advice, overrides)

    def section(self, name: str) -> dict[str, Text]:
        """The texts under one heading, for a part that runs in the browser."""
        return dict(_section(self.language, f"{name}."))

    def moment(self, seconds: float) -> str:
        """A date and time as this language writes it."""
        when = datetime.fromtimestamp(seconds)
        return self("format.moment", day=when.day, month=when.month, year=when.year, time=f"{when:%H:%M}")

    def number(self, value: float) -> str:
        """2.5 with this language's decimal sign, and 2.0 as 2."""
        return f"{value:.10g}".replace(".", _FACTS[self.language]["decimal_sign"])

    @property
    def csv_separator(self) -> str:
        """What this language's spreadsheets expect."""
        return str(_FACTS[self.language]["csv_separator"])

    def _coded(self, section: str, coded: Coded, overrides: Mapping[str, object]) -> str:
        # The English wording lives beside the code that raises it, so the English catalogue may omit it.
        key, values = f"{section}.{coded.code}", {**coded.values, **overrides}
        return self(key, **values) if self.has(key) else coded.MESSAGES[coded.code].format(**values)


@cache
def _section(language: str, start: str) -> Mapping[str, Text]:
    texts = catalogue(language).items()
    return {key.removeprefix(start): text for key, text in texts if key.startswith(start)}


def language_for(preferences: str | None) -> str:
    """Our best match for a browser's locale ("de-AT") or its Accept-Language header."""
    for preference in (preferences or "").lower().split(","):
        language = preference.split(";")[0].strip().replace("_", "-").split("-")[0]
        if language in LANGUAGES and catalogue(language):
            return language
    return "en"


def plural_form(language: str, count: object) -> str:
    forms = _FACTS[language]["plurals"].items()
    return next((str(form) for form, digits in forms if re.fullmatch(f"-?({digits})", str(count))), "other")


@cache
def from_folder(language: str) -> Mapping[str, Text]:
    texts: dict[str, Text] = {}
    for file in sorted((_LOCALES / language).iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            texts.update(flatten(tomllib.loads(file.read_text(encoding="utf-8"))))
    return texts


supply: Callable[[str], Mapping[str, Text]] = from_folder
"""A host may replace it, and give no texts for a language that it has yet to fetch."""


def catalogue(language: str) -> Mapping[str, Text]:
    """Every text of a language, by dotted key."""
    return supply(language)


def flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Text]]:
    for name, entry in table.items():
        if isinstance(entry, str) or {"other"} < entry.keys() <= _ALL_FORMS:
            yield prefix + name, entry
        else:
            yield from flatten(entry, f"{prefix}{name}.")
