"""Racks and loose tiles, rendered and real."""

import json
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.reference import PHOTOS, real_racks
from engine import TileSet
from tests.vision.positions import ENGLISH, MIDGAME, STUDIO
from tilesight.cli import main
from training.render.tiles import LaidTile
from vision import Photo, VisionError, load_photo, read_rack


def read(pixels, tiles=ENGLISH, **options):
    return read_rack(Photo(pixels), tiles, **options)


def said(pixels, **options):
    return "".join(read(pixels, **options).tiles)


def refusal(pixels):
    with pytest.raises(VisionError) as caught:
        read(pixels)
    return caught.value.code


def on_the_table(*tiles):
    return STUDIO.rack_photo("", loose=[LaidTile(x, ENGLISH.value(x), *where) for x, *where in tiles])


@pytest.fixture(scope="module")
def photo():
    return STUDIO.rack_photo("RE?AINS")


def test_a_clear_rack_is_read_without_doubt(photo):
    reading = read(photo)
    assert (reading.tiles, reading.unsure) == (tuple("RE?AINS"), frozenset())
    assert reading.likeliest(0)[0] == "R"
    assert sorted(reading.likeliest(2)) == sorted(["?", *ENGLISH.letters])


@pytest.mark.parametrize("faces", ["Q", "?", "?OX?", "AB  C D", "VW    YZ", "JUMPINGS"])
def test_one_to_eight_tiles_with_blanks_and_gaps(faces):
    assert said(STUDIO.rack_photo(faces)) == faces.replace(" ", "")


@pytest.mark.parametrize(
    "language, faces",
    [
        ("cs", "ŘEĚÉŮÚŽ"),
        ("de", "ÄAÖOÜU"),
        ("es", ["CH", "Ñ", "RR"]),
        ("ca", ["L·L", "H", "NY", "M", "Ç", "C"]),
        ("no", "ÆEØOÅA"),
        ("sl", "ČCŠSŽZ"),
    ],
)
def test_accents_and_double_letters(language, faces):
    tiles = TileSet.for_language(language)
    assert read(replace(STUDIO, tiles=tiles).rack_photo(faces), tiles).tiles == tuple(faces)


def test_a_q_may_be_printed_qu_and_a_blank_may_bear_a_sign():
    catalan = TileSet.for_language("ca")
    studio = replace(STUDIO, tiles=catalan).with_tiles(spells_qu=True, blank_mark="@")
    assert read(studio.rack_photo("QN?O"), catalan).tiles == tuple("QN?O")


@pytest.mark.parametrize("slant", [-0.25, 0.25])
def test_a_rack_at_an_angle(slant):
    assert said(STUDIO.rack_photo("FLIGHTS", slant=slant)) == "FLIGHTS"


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_left_is_where_the_letters_have_it(photo, quarters):
    assert said(np.rot90(photo, quarters).copy()) == "RE?AINS"


def test_a_board_in_the_background_is_left_out():
    assert said(STUDIO.rack_photo("KNIGHT", behind=STUDIO.photo(MIDGAME))) == "KNIGHT"


def test_loose_tiles_may_lie_any_way_round():
    tiles = ("F", 4.2, 7.5, 0.5), ("R", 5.9, 6, 3), ("A", 7.3, 8.2, -0.8), ("K", 9, 6.6, 1.7)
    assert said(on_the_table(*tiles)) == "FRAK"


def test_a_tile_that_cannot_be_left_is_doubted(photo):
    assert read(photo, unseen=Counter("RE?AINSXYZ")).unsure == frozenset()
    assert read(photo, unseen=Counter("RE?AISXYZ")).unsure == {5}


def test_the_unseen_tiles_settle_a_letter_that_is_hard_to_read():
    czech = TileSet.for_language("cs")
    blurred = cv2.GaussianBlur(replace(STUDIO, tiles=czech).rack_photo("LÉK"), (0, 0), 6)
    assert [read(blurred, czech, unseen=Counter(left)).tiles[1] for left in ("LÉK", "LĚK")] == ["É", "Ě"]


def test_a_rack_that_runs_out_of_the_picture_is_doubted_there(photo):
    reading = read(photo[:, :590].copy())
    assert len(reading.tiles) - 1 in reading.unsure


@pytest.mark.parametrize(
    "pixels",
    [
        np.full((600, 800, 3), 128, np.uint8),
        np.random.default_rng(0).integers(0, 256, (600, 800, 3), np.uint8),
        np.zeros((1, 1, 3), np.uint8),
        np.zeros((3, 1500, 3), np.uint8),
    ],
    ids=["wall", "noise", "one pixel", "strip"],
)
def test_a_picture_without_tiles_is_refused(pixels):
    assert refusal(pixels) == "no_rack"


def test_more_than_a_rack_is_refused():
    assert refusal(STUDIO.rack_photo("ABCDEFGHIJ", slant=0)) == "overfull_rack"


def beside_the_board(letters, row):
    studio = replace(STUDIO, size=(1000, 1100))
    laid = [LaidTile(x, ENGLISH.value(x), 4 + i, row, seed=i) for i, x in enumerate(letters)]
    return studio.photo(MIDGAME, more=laid)


def test_a_rack_is_what_is_not_on_the_board():
    assert said(beside_the_board("OX", 16.3)) == "OX"
    assert refusal(STUDIO.photo(MIDGAME)) == "no_rack"


def test_the_name_on_the_rim_is_no_rack():
    assert refusal(beside_the_board("SCRABBLE", 15.3)) == "no_rack"
    assert said(beside_the_board("CRABS", 16.3)) == "CRABS"


def test_a_heap_behind_the_rack_is_left_out():
    heap = [LaidTile(x, 1, 8.5 + i, 5.6 - 0.3 * i, 0.5 + i, seed=i) for i, x in enumerate("RD")]
    assert said(STUDIO.rack_photo("FLIGHTS", loose=heap)) == "FLIGHTS"


def test_the_command_gives_a_line_for_each_photo(photo, tmp_path, capsys):
    good, bad = tmp_path / "rack.jpg", tmp_path / "note.jpg"
    good.write_bytes(Photo(photo).to_jpeg())
    bad.write_text("no picture", encoding="utf-8")
    assert main(["rack", str(bad), str(good), "--lang", "en", "--json"]) == 1
    refused, answer = map(json.loads, capsys.readouterr().out.splitlines())
    assert (refused["tiles"], "no picture" in refused["error"]) == (None, True)
    assert answer == {"photo": str(good), "tiles": list("RE?AINS"), "unsure": []}
    assert main(["rack", str(good), "--lang", "en"]) == 0
    assert "R E ? A I N S" in capsys.readouterr().out


@pytest.mark.usefixtures("shared")
def test_real_racks_are_read():
    racks = real_racks()
    assert {path.stem: "".join(read_rack(load_photo(path), ENGLISH).tiles) for path in racks} == {
        path.stem: faces for path, faces in racks.items()
    }


@pytest.mark.usefixtures("shared")
@pytest.mark.parametrize(
    "name, language, faces",
    [
        ("racks/scrabbly-rack-02", "fr", "NIMNOA"),
        ("racks/dimkary-rack-01", "en", "SCRABBLE"),
        ("racks/carson-rack-01", "en", "AEERST?"),
        ("racks/porreres-rack-03", "ca", "RN"),
        ("photos/finished/club-071", "ca", ["U", "L", "L·L", "S", "P", "L"]),
    ],
)
def test_real_racks_beside_a_board_or_a_heap(name, language, faces):
    photo = load_photo(PHOTOS.parent / "field" / f"{name}.jpg")
    assert read_rack(photo, TileSet.for_language(language)).tiles == tuple(faces)
