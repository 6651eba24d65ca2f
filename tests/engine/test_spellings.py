import pytest

from engine import TileSet
from engine.wordlist import Verdict, free_list
from engine.wordlist.sources import HunspellList
from engine.wordlist.true_spellings import true_spellings
from engine.wordlist.unsuggested import offends


def shipped(language):
    return free_list(TileSet.for_language(language))


@pytest.mark.parametrize(
    ("language", "words", "abbreviations"),
    [
        ("en", "BIO BOT BRO MAX MAG APP SEC INTRO TECH STATS", "MPH ETC GOVT TBSP"),
        ("de", "AI BÖ OD", "PC WG"),
    ],
)
def test_short_forms_that_are_spoken_are_words_and_abbreviations_are_not(language, words, abbreviations):
    assert {shipped(language).look_up(word) for word in words.split()} == {Verdict.LISTED}
    assert {shipped(language).look_up(word) for word in abbreviations.split()} == {Verdict.NOT_LISTED}


@pytest.mark.parametrize(
    ("language", "word", "spellings"),
    [
        ("de", "STRASSE", ["Straße"]),
        ("de", "MASSE", ["Masse", "Maße"]),
        ("de", "ESSEN", ["essen", "Essen"]),
        ("de", "LÄUFST", ["läufst"]),
        ("de", "AI", ["Ai"]),
        ("en", "CAT", ["cat"]),
        ("en", "ECLAIR", ["eclair", "éclair"]),
    ],
)
def test_a_shipped_list_knows_how_its_words_are_written(language, word, spellings):
    with shipped(language).graph() as graph:
        assert true_spellings(word, TileSet.for_language(language), graph) == spellings


def test_a_dictionary_keeps_the_accents_that_its_tiles_lack_and_they_are_no_words(tmp_path):
    french = TileSet.for_language("fr")
    (tmp_path / "fr.aff").write_text("SET UTF-8\n")
    (tmp_path / "fr.dic").write_text("4\nété\nou\noù\ncœur\n", encoding="utf-8")
    with HunspellList("fr", tmp_path / "fr", french).graph() as graph:
        found = [true_spellings(word, french, graph) for word in ("ETE", "OU", "COEUR")]
        assert found == [["été"], ["ou", "où"], ["cœur"]]
        assert sorted(graph.entries()) == ["COEUR", "ETE", "OU"]
        assert graph.verdict("=été") is Verdict.NOT_LISTED


@pytest.mark.parametrize(
    ("language", "rude", "harmless"),
    [
        (
            "en",
            "FUCKERS SHITTY CUNT WOGS KIKE NIGGERS",
            "SHITAKE MISHIT SNIGGER NIGGLE SPICE ASSET COCKLE TITLE JEWEL",
        ),
        ("de", "FICKTE ARSCH NEGERIN SCHEISSE HUREN", "BARSCH MÄRSCHE SANDWICHS HURRA DICK MÖHRE UHREN"),
        ("cs", "KURVA HOVNO ZMRD PRDEL", "KŮRA HOVOR SRNA SRAZ SMRDÍ"),
        ("xx", "", "WORD"),
    ],
)
def test_rude_words_are_told_from_their_harmless_neighbours(language, rude, harmless):
    assert list(filter(offends(language), f"{rude} {harmless}".split())) == rude.split()


def test_a_challenge_still_judges_a_rude_word_by_the_list():
    assert shipped("en").look_up("SHIT") is Verdict.LISTED
