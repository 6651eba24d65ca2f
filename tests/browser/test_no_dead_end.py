"""Photos chosen together, a turn of just points, and forgotten photos, on both hosts."""

import io

from PIL import ExifTags, Image

from tests.games import DEMO, demo_after, new_game


def taken_at(number, minute):
    """Named against the order of the turns, so that only its EXIF date tells."""
    exif, file = Image.Exif(), io.BytesIO()
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = f"2026:03:01 19:{minute:02}:00"
    Image.open(DEMO.photos[number - 1]).save(file, "JPEG", quality=90, exif=exif)
    return {"name": f"IMG_{9 - number}.jpg", "mimeType": "image/jpeg", "buffer": file.getvalue()}


def test_a_game_is_caught_up_from_the_gallery_from_points_and_from_one_photo(either_host, store):
    device = either_host(store, game=store.create_game(new_game()))
    with device.page.expect_file_chooser() as chooser:
        device.page.locator(".ts-gallery").click()
    chooser.value.set_files([taken_at(2, 10), taken_at(1, 5)])
    device.sees_totals(10, 13)

    device.settle()
    device.page.locator("summary", has_text="Just the points").click()
    device.page.get_by_label("Points for A").fill("20")
    device.tap("Add them")
    device.sees_totals(30, 13)

    device.send_photo(DEMO.photos[5])
    device.sees("Turn 3 by A was PHOTO")
    for turn in DEMO.turns[3:5]:
        device.settle()
        device.page.locator(f'[data-tap="next-{min(turn.tiles)}-{max(turn.tiles)}"]').click()
    device.tap("A")
    device.page.locator(".ts-look-main:visible").click()
    device.sees_totals(*demo_after(6).totals)
