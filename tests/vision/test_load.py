import io
import struct
import sys
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps

from tests.vision.positions import MIDGAME, STUDIO, read
from vision import MAX_PHOTO_BYTES, VisionError, load_photo
from vision.pictures import codec, native_codec
from vision.pictures.header import Header, read_header

PIXELS = STUDIO.photo(MIDGAME)
PICTURE = Image.fromarray(PIXELS[..., ::-1])


def saved(picture, kind, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


JPEG = saved(PICTURE, "JPEG", quality=90)


def refusal(source):
    with pytest.raises(VisionError) as caught:
        load_photo(source)
    return caught.value.code


def heif_header(brand, width, height):
    def box(name, content):
        return struct.pack(">I4s", len(content) + 8, name) + content

    sizes = b"".join(box(b"ispe", struct.pack(">III", 0, *size)) for size in ((512, 512), (width, height)))
    return box(b"ftyp", brand + bytes(4)) + box(b"meta", bytes(4) + box(b"iprp", box(b"ipco", sizes)))


FORMATS = {
    "progressive": lambda: saved(PICTURE, "JPEG", progressive=True),
    "CMYK": lambda: saved(PICTURE.convert("CMYK"), "JPEG"),
    "motion photo": lambda: JPEG + b"\0\0\0\x18ftypmp42" + bytes(range(256)) * 500,
    "grey": lambda: saved(PICTURE.convert("L"), "JPEG"),
    "16-bit PNG": lambda: cv2.imencode(".png", PIXELS.astype(np.uint16) * 257)[1].tobytes(),
    "alpha PNG": lambda: saved(PICTURE.convert("RGBA"), "PNG", compress_level=1),
    "WebP": lambda: saved(PICTURE, "WEBP", method=0),
    "AVIF": lambda: saved(PICTURE, "AVIF", speed=10, quality=85),
    "TIFF": lambda: saved(PICTURE, "TIFF", compression="tiff_lzw"),
    "BMP": lambda: saved(PICTURE, "BMP"),
}


@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_reads_like_the_clean_photo(kind):
    assert read(load_photo(FORMATS[kind]()).pixels).board == MIDGAME


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientation_is_applied(kind, orientation):
    exif = Image.Exif()
    exif[0x112] = orientation
    data = saved(PICTURE.reduce(8), kind, exif=exif)
    wanted = np.asarray(ImageOps.exif_transpose(Image.open(io.BytesIO(data))))[..., ::-1]
    assert np.abs(load_photo(data).pixels.astype(int) - wanted).mean() < 2


def test_the_name_does_not_matter(tmp_path):
    path = tmp_path / "Příliš schöner Zug 1.PNG"
    path.write_bytes(JPEG)
    assert np.array_equal(load_photo(str(path)).pixels, load_photo(JPEG).pixels)


def test_heic_reads_with_the_extra():
    heif = pytest.importorskip("pillow_heif", reason="the heic extra is not installed")
    file = io.BytesIO()
    heif.from_pillow(PICTURE).save(file, enc_params={"preset": "ultrafast"})
    assert read(load_photo(file.getvalue()).pixels).board == MIDGAME
    assert refusal(file.getvalue()[: file.tell() // 2]) == "damaged_picture"


@pytest.mark.parametrize(
    "pip, command",
    [
        (True, '"/My games/bin/python" -m pip install pillow-heif'),
        (None, 'uv pip install --python "/My games/bin/python" pillow-heif'),
    ],
)
def test_heic_without_the_extra_says_how_to_install_it_into_this_python(monkeypatch, pip, command):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    monkeypatch.setattr(sys, "executable", "/My games/bin/python")
    monkeypatch.setattr(native_codec, "find_spec", lambda _: pip)
    with pytest.raises(VisionError) as caught:
        load_photo(heif_header(b"heic", 4000, 3000))
    assert (caught.value.code, caught.value.values["command"]) == ("heic_missing", command)


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_large_photo_is_shrunk(kind):
    assert load_photo(saved(Image.new("L", (4000, 3000)), kind)).pixels.shape == (1500, 2000, 3)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "TIFF", "BMP"])
@pytest.mark.parametrize("share", [0.002, 0.5, 0.99])
def test_a_cut_off_file_is_refused(kind, share):
    data = saved(PICTURE.reduce(2), kind)
    assert refusal(data[: int(len(data) * share)]) == "damaged_picture"


def test_what_is_no_picture_is_refused(tmp_path):
    assert refusal(b"") == "empty_file"
    assert refusal(b"Dear all, the scores") == "not_a_picture"
    assert refusal(tmp_path / "absent.jpg") == refusal(tmp_path) == "unreadable_file"


def test_too_large_a_file_is_refused(tmp_path):
    with (tmp_path / "huge.jpg").open("wb") as file:
        file.truncate(MAX_PHOTO_BYTES + 1)
    assert refusal(tmp_path / "huge.jpg") == "file_too_large"


@pytest.mark.parametrize("progressive, side", [(False, 16_000), (True, 8_100)])
def test_too_many_pixels_are_refused_from_the_header(progressive, side):
    data = bytearray(saved(Image.new("L", (8, 8)), "JPEG", progressive=progressive))
    struct.pack_into(">HH", data, data.index(b"\xff\xc2" if progressive else b"\xff\xc0") + 5, side, side)
    assert refusal(bytes(data)) == "too_many_pixels"


def test_a_png_that_would_fill_the_memory_is_refused():
    data = bytearray(saved(Image.new("L", (8, 8)), "PNG"))
    struct.pack_into(">II", data, 16, 30_000, 30_000)
    struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
    assert refusal(bytes(data)) == "too_many_pixels"


def test_a_photo_loses_its_metadata():
    exif = Image.Exif()
    exif[0x10F] = "Maker of the phone"
    assert not Image.open(io.BytesIO(load_photo(saved(PICTURE, "JPEG", exif=exif)).to_jpeg())).getexif()


@pytest.mark.parametrize(
    "kind, options",
    [(kind, {}) for kind in ("JPEG", "PNG", "WEBP", "AVIF", "TIFF", "BMP")]
    + [("WEBP", {"lossless": True}), ("WEBP", {"xmp": b"<x/>"}), ("TIFF", {"compression": "tiff_lzw"})],
)
def test_the_header_tells_format_and_size(kind, options):
    header = read_header(saved(Image.new("RGB", (301, 200)), kind, **options))
    assert header == Header(kind.lower(), 301, 200, reducible=kind == "JPEG")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "TIFF", "BMP"])
def test_a_spoilt_header_is_a_refusal_or_a_photo_and_never_a_crash(kind):
    clean, dice, refusals = saved(PICTURE.reduce(32), kind), np.random.default_rng(0), 0
    for _ in range(150):
        data = bytearray(clean)
        data[dice.integers(min(300, len(data)))] = dice.choice([0, 1, 127, 255])
        try:
            assert load_photo(bytes(data)).pixels.shape[2] == 3
        except VisionError:
            refusals += 1
    assert refusals


class FlatCodec:
    def decode(self, data, header, reduction):
        return np.zeros((header.height, header.width, 3), np.uint8)

    def encode_jpeg(self, pixels, quality):
        return repr(pixels.shape).encode()


def test_a_host_replaces_the_codec_but_not_the_limits(monkeypatch):
    monkeypatch.setattr(codec, "_codec", codec.current())
    codec.use(FlatCodec())
    assert load_photo(heif_header(b"heic", 4000, 3000)).to_jpeg() == b"(1500, 2000, 3)"
    assert refusal(heif_header(b"avif", 9000, 9000)) == "too_many_pixels"
    assert refusal(JPEG[:-2]) == "damaged_picture"
