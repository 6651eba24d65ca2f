import numpy as np
import pytest
from PIL import ExifTags, Image

from tests.vision.test_load import PICTURE, saved
from vision import load_photo
from vision.pictures.bare_jpeg import bare_jpeg

SECRET = b"the photographer's home"


def exif(orientation=None, endian=">"):
    tags = Image.Exif()
    tags.endian = endian
    tags[ExifTags.Base.Artist] = SECRET.decode()
    if orientation:
        tags[ExifTags.Base.Orientation] = orientation
    return tags


def bare(file):
    return bare_jpeg(file, load_photo(file))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"exif": exif()},
        {"exif": exif(1)},
        {"exif": exif(1, "<")},
        {"comment": SECRET, "icc_profile": SECRET, "xmp": SECRET},
        {"restart_marker_rows": 1},
    ],
)
def test_the_same_pixels_remain_and_nothing_else(options):
    file = saved(PICTURE, "JPEG", **options) + SECRET + saved(PICTURE.reduce(8), "JPEG", comment=SECRET)
    assert SECRET not in bare(file)
    assert np.array_equal(load_photo(bare(file)).pixels, load_photo(file).pixels)


@pytest.mark.parametrize(
    "picture, kind, options",
    [
        (PICTURE, "PNG", {}),
        (PICTURE, "JPEG", {"exif": exif(3)}),
        (PICTURE, "JPEG", {"exif": exif(2, "<")}),
        (PICTURE, "JPEG", {"progressive": True}),
        (PICTURE.convert("CMYK"), "JPEG", {}),
        (PICTURE.resize((3200, 400)), "JPEG", {}),
        (Image.effect_noise((400, 400), 60), "JPEG", {"quality": 100}),
    ],
    ids=["PNG", "upside down", "mirrored", "progressive", "CMYK", "shrunk on loading", "heavy"],
)
def test_any_other_file_is_left_to_the_encoder(picture, kind, options):
    assert bare(saved(picture, kind, **options)) is None


def test_a_comment_behind_the_picture_is_not_copied():
    comment = b"\xff\xfe" + (len(SECRET) + 2).to_bytes(2) + SECRET
    assert bare(saved(PICTURE, "JPEG")[:-2] + comment + b"\xff\xd9") is None
