import random
import unicodedata

import pytest

from engine import TileSet
from engine.steps import finish
from engine.wordlist import CompiledList, Verdict, WordListError, free, free_list, import_list
from engine.wordlist.sources import PlainList

YES, NO, NOUN = Verdict.LISTED, Verdict.NOT_LISTED, Verdict.NOUN_OR_NAME
CZECH = "kůň\nžába\nšťáva\npes\n"


def index(text, lang="en"):
    data = text if isinstance(text, bytes) else text.encode()
    with CompiledList(
        "", finish(import_list({"a.txt": data}, TileSet.for_language(lang))).data
    ).graph() as graph:
        return sorted(graph.entries())


def real_list(lang):
    if (found := free_list(TileSet.for_language(lang))) is None:
        pytest.skip("the 'dictionaries' extra is not installed")
    return found


@pytest.mark.parametrize(
    ("lang", "verdicts"),
    [
        ("en", dict.fromkeys(["QI", "ED", "RUNNING", "MICE", "COLOUR", "COLOR", "CAFE", "ZYZZYVAS"], YES)),
        ("en", dict.fromkeys(["LONDON", "NASA", "MPH", "KG", "TSHIRT", "DONT", "CATZ", "RUNNIN"], NO)),
        ("de", dict.fromkeys(["LÄUFST", "GELAUFEN", "SCHÖNEREN", "SÜSS", "GROSSE"], YES)),
        ("de", dict.fromkeys(["HAUS", "HÄUSERN", "STRASSE", "CAFE", "EI", "ÖL", "QI"], YES)),
        ("de", dict.fromkeys(["BERLIN", "PETER", "KÄSEMOND", "KG", "USW", "BLZ", "CDS", "EDV"], NO)),
        ("de", dict.fromkeys(["HAEUSER", "GMBH", "BRD", "LAUFST", "EMAILADR"], NO)),
        ("cs", dict.fromkeys(["KŮŇ", "KONĚM", "ŽENAMI", "DĚLALI", "NEJKRÁSNĚJŠÍ"], YES)),
        ("cs", dict.fromkeys(["BÉ", "KÁ", "FÍ", "CIS", "NA", "PES"], YES)),
        ("cs", dict.fromkeys(["KG", "KM", "ATD", "WWW"], NO)),
        ("cs", dict.fromkeys(["PRAHA", "KUŇ", "ZENAMI", "ČSSD", "ŽENAMX"], NO)),
    ],
)
def test_the_real_lists_know_inflected_forms_and_refuse_names_and_abbreviations(lang, verdicts):
    word_list = real_list(lang)
    assert {word: word_list.look_up(word) for word in verdicts} == verdicts


def test_a_language_without_a_free_list_has_none():
    assert free_list(TileSet(key="own", name="Own", language="xx", tiles=(("A", 30, 1),))) is None


def test_names_abbreviations_phrases_and_hyphenated_words_are_left_out():
    text = "cat\ndog\nemu\nfox\ncafé\nLondon\nNASA\niPod\netc.\nx-ray\ndon't\nad hoc\na\n"
    assert index(text) == ["CAFE", "CAT", "DOG", "EMU", "FOX"]


def test_capitals_mean_nothing_where_every_word_has_them():
    assert index("CAT\nDOG\nEMU\n") == index("Cat\nDog\nEmu\n") == ["CAT", "DOG", "EMU"]
    assert index("HAUS\nSTRAßE\n", "de") == ["HAUS", "STRASSE"]


def test_a_german_word_known_only_with_a_capital_is_a_noun_or_a_name(tmp_path):
    path = tmp_path / "index"
    path.write_bytes("\nBÄR\t^\nESSEN\nHAUS\t^\nSÜSS\n".encode())
    words = ["HAUS", "ESSEN", "SÜSS", "GMBH", "BAR", "HAU"]
    assert list(map(PlainList("ours", path).look_up, words)) == [NOUN, YES, YES, NO, NO, NO]


@pytest.mark.parametrize(
    "data",
    [
        CZECH.encode("utf-8-sig"),
        CZECH.encode("utf-16"),
        CZECH.encode("cp1250"),
        CZECH.encode("utf-16-le"),
        unicodedata.normalize("NFD", CZECH),
        CZECH.upper(),
        CZECH.replace("\n", "\r\n"),
        CZECH.replace("\n", "\r"),
        CZECH.replace("\n", " \n\n  "),
        CZECH.replace("\n", ", "),
        CZECH.replace("\n", ";12\n"),
        CZECH.replace("\n", "\ta noun\n"),
        CZECH.upper().replace("\n", " a noun [n]\n"),
        "Our list\nMeaning;Word\n" + "".join(f"thing;{word}\n" for word in CZECH.split()),
        "# our words\n" + CZECH,
        "".join(f'{number},"{word}"\n' for number, word in enumerate(CZECH.split())),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(data):
    assert index(data, "cs") == ["KŮŇ", "PES", "ŠŤÁVA", "ŽÁBA"]


@pytest.mark.parametrize(
    ("text", "lang", "encoding"),
    [
        *((CZECH, "cs", encoding) for encoding in ("iso8859-2", "cp852")),
        *(("bär\nhaus\nsüß\n", "de", encoding) for encoding in ("mac-roman", "cp850")),
        ("café\n", "fr", "mac-roman"),
    ],
)
def test_a_list_in_a_rarer_encoding_is_refused_for_that(text, lang, encoding):
    with pytest.raises(WordListError, match=r"encoding Windows-125.* as UTF-8"):
        index(text.encode(encoding), lang)


def test_accents_that_the_tiles_lack_are_dropped():
    assert index("été\ncœur\ngarçon\n".encode("cp1252"), "fr") == ["COEUR", "ETE", "GARCON"]
    assert index("año\ncanción\n".encode("cp1252"), "es") == ["AÑO", "CANCION"]


def test_the_search_finds_every_word_and_nothing_else(tmp_path):
    rng = random.Random(1)
    words = list({"".join(rng.choices("ABŽŮ", k=rng.randint(2, 7))) for _ in range(2000)})
    listed, path = set(sorted(words)[::2]), tmp_path / "index"
    path.write_bytes("\n".join(["", *sorted(listed), ""]).encode())
    assert {word for word in words if PlainList("ours", path).look_up(word) is YES} == listed


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "list_empty"),
        ("кот\nпёс\n", "list_empty"),
        pytest.param(b"aa\n" * 6_000_001, "list_too_large", id="large"),
        (b"\x89PNG\0\0\0\r", "list_not_text"),
    ],
)
def test_a_file_that_is_no_list_is_refused(data, code):
    with pytest.raises(WordListError) as raised:
        index(data)
    assert raised.value.code == code


def test_a_host_supplies_the_file_that_was_exported(monkeypatch):
    real_list("fr")
    data, notices = free.export_free_list("fr")
    monkeypatch.setattr(free, "_folders", lambda *_: ())
    assert free_list(TileSet.for_language("fr")) is None
    monkeypatch.setattr(free, "supply", {"fr": data}.get)
    supplied = free_list(TileSet.for_language("fr"))
    assert (supplied.ready, supplied.look_up("ELEVES"), "MPL" in notices) == (True, YES, True)
