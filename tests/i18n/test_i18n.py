import ast
import importlib
import pkgutil
import tomllib
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest

import engine
import tilesight
import vision
from engine import IllegalMoveError, TilesightError, tile_set_keys
from tilesight.i18n import LANGUAGES, PLURAL_FORMS, Translator, catalogue, flatten, language_for

PACKAGE = Path(tilesight.__file__).parent
TRANSLATED = sorted(LANGUAGES.keys() - {"en"})
# The command line speaks English only, and these errors arise nowhere else.
COMMAND_LINE = "tilesight.cli."


def placeholders(text):
    forms = [text] if isinstance(text, str) else text.values()
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}


def phone_texts(language):
    file = PACKAGE / "i18n" / "locales" / language / "phone" / "host.toml"
    return dict(flatten(tomllib.loads(file.read_text("utf-8"))))


def subclasses(cls):
    return [found for child in cls.__subclasses__() for found in (child, *subclasses(child))]


@pytest.fixture(scope="module")
def messages():
    """Every error and advice, as (key, English)."""
    for package in (engine, vision, tilesight):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith("__main__"):
                importlib.import_module(module.name)
    errors = [cls for cls in subclasses(TilesightError) if not cls.__module__.startswith(COMMAND_LINE)]
    found = {(f"error.{code}", text) for cls in errors for code, text in cls.MESSAGES.items()}
    return found | {(f"advice.{code}", text) for code, text in vision.Advice.MESSAGES.items()}


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_text_is_translated_and_none_is_left_over(language, messages):
    assert catalogue(language).keys() == catalogue("en").keys() | dict(messages).keys()


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_has_the_values_of_the_english_text(language, messages):
    own, english = catalogue(language), dict(messages) | dict(catalogue("en"))
    for texts, originals in ((own, english), (phone_texts(language), phone_texts("en"))):
        assert texts.keys() == originals.keys()
        for key, original in originals.items():
            counted = set() if isinstance(original, str) else {"count"}
            assert placeholders(texts[key]) | counted == placeholders(original) | counted, key


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_language_has_its_glossary_and_its_line_for_the_launchers(language):
    folder = PACKAGE / "i18n" / "locales" / language
    assert "| rack | " in (folder / "glossary.md").read_text("utf-8")
    assert "3.11" in (folder / "needs-python.txt").read_text("utf-8")


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_sentence_was_left_in_english(language):
    english = catalogue("en")
    same = [key for key, text in catalogue(language).items() if text == english.get(key)]
    sentences = [key for key in same if sum(word.isalpha() for word in str(english[key]).split()) > 2]
    assert not sentences


def test_no_two_errors_share_a_code(messages):
    assert not [key for key, count in Counter(key for key, _ in messages).items() if count > 1]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_plural_has_every_form_of_its_language(language):
    for key, text in catalogue(language).items():
        assert isinstance(text, str) or text.keys() == PLURAL_FORMS[language], key


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_key_is_defined_twice(language):
    catalogues = (PACKAGE / "i18n" / "locales" / language).glob("*.toml")
    keys = Counter(key for file in catalogues for key, _ in flatten(tomllib.loads(file.read_text("utf-8"))))
    assert not [key for key, count in keys.items() if count > 1]


def calls():
    for file in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.Constant):
                yield file, ast.unparse(node.func), node


def test_every_key_in_the_code_has_a_text_and_gets_its_values():
    asked = [(file, call) for file, function, call in calls() if function.split(".")[-1] == "t"]
    assert len(asked) > 100
    phone = PACKAGE / "browser"
    on_phone = catalogue("en") | phone_texts("en")
    for file, call in asked:
        key, given = call.args[0].value, {keyword.arg for keyword in call.keywords}
        texts = on_phone if file.is_relative_to(phone) else catalogue("en")
        assert key in texts, f"{file.name}: {key}"
        assert None in given or placeholders(texts[key]) <= given, f"{file.name}: {key}"


def test_no_screen_shows_a_text_past_the_catalogues():
    silent = {"st.html", "st.form", "st.get_option", "st.components.v2.component"}
    for file, function, call in calls():
        shows = function.startswith(("st.", "components.heading", "components.note", "page.notify"))
        if shows and function not in silent and function.count(".") == 1:
            assert not any(map(str.isalpha, str(call.args[0].value))), f"{file.name}: {ast.unparse(call)}"


def test_every_tile_set_has_a_name():
    assert all(Translator().has(f"tile_set.{key}") for key in tile_set_keys())


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("en", ["0 points", "1 point", "2 points", "5 points", "22 points"]),
        ("de", ["0 Punkte", "1 Punkt", "2 Punkte", "5 Punkte", "22 Punkte"]),
        ("cs", ["0 bodů", "1 bod", "2 body", "5 bodů", "22 bodů"]),
        ("fr", ["0 point", "1 point", "2 points", "5 points", "22 points"]),
        ("pl", ["0 punktów", "1 punkt", "2 punkty", "5 punktów", "22 punkty"]),
    ],
)
def test_plurals_follow_the_language(language, texts):
    assert [Translator(language)("speech.points", count=count) for count in (0, 1, 2, 5, 22)] == texts


def test_polish_teens_take_the_form_of_many():
    assert {Translator("pl")("speech.points", count=count).split()[1] for count in (12, 114, 21)} == {
        "punktów"
    }


@pytest.mark.parametrize(
    ("browser", "language"),
    [("de-AT", "de"), ("cs", "cs"), ("fi-FI,fi;q=0.9,de;q=0.8,en;q=0.7", "de"), ("ja", "en"), (None, "en")],
)
def test_the_language_comes_from_the_browser(browser, language):
    assert language_for(browser) == language


def test_an_error_is_worded_in_each_language():
    error = IllegalMoveError("gap", square="H9")
    texts = [Translator(language).error(error) for language in ("en", "de", "cs")]
    assert texts[0] == str(error)
    assert len(set(texts)) == 3
    assert all("H9" in text for text in texts)
