import io
import zipfile
from unittest.mock import Mock

import pytest

from engine import TileSet
from engine.steps import finish
from engine.wordlist import CompiledList, Verdict, WordListError
from tilesight.store.word_lists import WordLists

ENGLISH, FRENCH = TileSet.for_language("en"), TileSet.for_language("fr")
AFF = b"SET ISO8859-1\nSFX S Y 1\nSFX S 0 s .\n"
DIC = "4\nélève/S\nchat/S\nParis\nSNCF\n".encode("iso-8859-1")


@pytest.fixture
def lists(tmp_path):
    return WordLists(tmp_path / "Spielstände č")


def known(word_list, *words):
    return [word for word in words if word_list.look_up(word) is Verdict.LISTED]


def oxt(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_an_own_list_replaces_the_free_one_for_its_language_until_it_is_removed(lists, tmp_path):
    assert lists.install(ENGLISH, {"Club words.txt": b"CAT\nZZZ\n"}) == 2
    after_restart = WordLists(tmp_path / "Spielstände č").in_use(ENGLISH)
    assert (after_restart.name, known(after_restart, "CAT", "DOG", "ZZZ")) == ("Club words", ["CAT", "ZZZ"])
    assert lists.own(FRENCH) is None
    lists.remove(ENGLISH)
    assert known(lists.in_use(ENGLISH), "DOG", "ZZZQ") == ["DOG"]
    assert not list(tmp_path.rglob("words.*"))


def test_players_can_do_without_a_list(lists):
    lists.switch(ENGLISH, off=True)
    assert lists.in_use(ENGLISH) is None
    lists.switch(ENGLISH, off=False)
    assert lists.in_use(ENGLISH).name.startswith("SCOWL")


@pytest.mark.parametrize(
    "files",
    [
        {"fr.AFF": AFF, "fr.dic": DIC},
        {
            "fr.oxt": oxt(
                {"d/fr_FR.aff": AFF, "d/fr_FR.dic": DIC, "hyph_fr.dic": "x", "a.aff": "", "a.dic": "1\nab"}
            )
        },
    ],
)
def test_hunspell_files_give_inflection_and_accents_and_refuse_names(lists, files):
    assert lists.install(FRENCH, files) == 4  # two stems, each with its plural
    assert known(lists.in_use(FRENCH), "ELEVES", "CHATS", "CHATT", "PARIS", "SNCF") == ["ELEVES", "CHATS"]


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"fr.dic": DIC}, "list_files"),
        ({"a.txt": b"ab", "b.txt": b"cd"}, "list_files"),
        ({"fr.oxt": oxt({"readme.txt": "x"})}, "list_files"),
        ({"fr.oxt": oxt({"fr.aff": AFF, "fr.dic": DIC})[:-30]}, "list_damaged"),
        ({"fr.aff": AFF, "fr.dic": b""}, "list_damaged"),
        ({"fr.aff": b"SET NO-SUCH-ENCODING\n", "fr.dic": DIC}, "list_damaged"),
        ({"numbers.txt": b"1\n2\n"}, "list_empty"),
    ],
)
def test_a_bad_list_is_refused_and_the_old_one_stays(lists, files, code):
    lists.install(FRENCH, {"old.txt": b"chat\nchien\n"})
    with pytest.raises(WordListError) as raised:
        lists.install(FRENCH, files)
    assert raised.value.code == code
    assert known(lists.in_use(FRENCH), "CHIEN") == ["CHIEN"]


def test_an_archive_that_unpacks_past_the_limit_is_refused(lists, monkeypatch):
    monkeypatch.setattr("engine.wordlist.verdict.MAX_BYTES", 10_000)
    with pytest.raises(WordListError, match="is over"):
        lists.install(FRENCH, {"fr.oxt": oxt({"fr.aff": AFF, "fr.dic": "a" * 20_000})})


def test_running_out_of_memory_is_a_refusal(lists, monkeypatch):
    monkeypatch.setattr("engine.wordlist.intake.compile_words", Mock(side_effect=MemoryError))
    with pytest.raises(WordListError, match="too little memory"):
        lists.install(ENGLISH, {"large.txt": b"cat\n"})


def test_a_language_name_cannot_leave_the_data_folder(lists, tmp_path):
    tiles = TileSet(key="own", name="Own", language="../../x", tiles=(("A", 30, 1),))
    lists.install(tiles, {"../list.txt": b"aa\naaa\n"})
    assert [path.parents[2].name for path in tmp_path.rglob("words.graph")] == ["word-lists"]


def test_a_list_that_was_deleted_is_reported(lists, tmp_path):
    lists.install(ENGLISH, {"ours.txt": b"cat\ndog\n"})
    next(tmp_path.rglob("words.graph")).unlink()
    with pytest.raises(WordListError, match="ours is damaged"):
        lists.in_use(ENGLISH).look_up("CAT")


def test_what_was_skipped_is_remembered_and_can_be_taken_after_all(lists):
    lists.install(ENGLISH, {"club.txt": b"cat\ndog\nQi\nx-ray\n"})
    receipt = lists.receipt(ENGLISH)
    assert (receipt.words, receipt.skipped["capitals"].examples) == (2, ["Qi"])
    assert finish(lists.reinstalling(ENGLISH, ["capitals"])) == 3
    assert (lists.own(ENGLISH).name, known(lists.own(ENGLISH), "QI")) == ("club", ["QI"])
    assert list(lists.receipt(ENGLISH).skipped) == ["joined"]
    assert finish(lists.reinstalling(ENGLISH, [])) == 2


@pytest.mark.parametrize(
    "files",
    [{"words.index": b"\nCHATS\nELEVES\n"}, {"words.aff": AFF, "words.dic": DIC}],
    ids=["text", "dic"],
)
def test_a_list_of_format_1_is_compiled_once_beside_its_unchanged_files(tmp_path, files):
    folder = tmp_path / "word-lists" / "for-fr" / "0123"
    folder.mkdir(parents=True)
    (folder.parent / "list.json").write_text('{"name": "Club", "folder": "0123"}')
    for name, data in files.items():
        (folder / name).write_bytes(data)
    word_list = WordLists(tmp_path).in_use(FRENCH)
    assert (word_list.name, word_list.ready) == ("Club", False)
    assert known(word_list, "CHATS", "ELEVES", "PARIS") == ["CHATS", "ELEVES"]
    assert CompiledList("", folder / "words.graph").look_up("CHATS") is Verdict.LISTED
    assert {name: (folder / name).read_bytes() for name in files} == files
