"""Nothing is lost on the phone: kills, a second tab, full storage, backups and new versions."""

import gzip
import json
import random
import shutil
import threading
from contextlib import closing, suppress

from playwright.sync_api import Error, expect

from tests.browser.conditions import OUTBOX_HOLDS_A_PHOTO, UPLOADS_WAIT, WITHOUT_PYTHON
from tests.games import DEMO, demo_after, demo_photo, new_game
from tests.page.footage import choose_one_tap
from tilesight.browser.building.site import write_release
from tilesight.store import Store
from tilesight.store.backup import write_backup
from tilesight.table import Table
from tilesight.table.unattended import commit_open_photo


def commit_demo_photo(phone, number):
    phone.send_photo(DEMO.photos[number - 1])
    expect(phone.page.locator(".ts-move-score")).to_have_text(str(DEMO.turns[number - 1].score))
    phone.tap("Commit")
    phone.sees_totals(*demo_after(number).totals)


def test_a_turn_shown_as_committed_outlives_a_kill_at_any_moment(phone, host, thorough, tmp_path):
    chance, after = random.Random(3), [demo_after(count).totals for count in range(len(DEMO.turns) + 1)]
    shown, games = None, []
    for _ in range(50 if thorough else 2):
        running = phone()
        running.open()
        if shown is not None:
            running.until(f"{OUTBOX_HOLDS_A_PHOTO}.then((count) => !count)")
            running.page.wait_for_timeout(300)  # for the redraw that a photo's arrival asks for
            running.settle()
            stored = after.index(
                tuple(map(int, running.page.locator(".ts-total:not(.ts-bag) b").all_inner_texts()))
            )
            assert stored in (shown, shown + 1)
            shown = games[-1] = stored
        if shown is None or shown > 3:
            running.go("new")
            running.tap("Start game")
            running.sees_totals(0, 0)
            games.append(shown := 0)
        # The kill comes while a photo is read, or within the moment that a commit takes.
        at_commit, moment = chance.random() < 0.7, chance.random()
        killer = threading.Timer(moment * (0.4 if at_commit else 3), running.kill, [running.processes()])
        with suppress(Error, AssertionError):
            if not at_commit:
                killer.start()
            for number in range(shown + 1, len(after)):
                if not running.page.locator(".ts-move-score").count():
                    running.send_photo(DEMO.photos[number - 1])
                running.button("Commit").wait_for()
                running.settle()
                running.button("Commit").click()
                if killer.ident is None:
                    killer.start()
                running.sees_totals(*after[number])
                shown = games[-1] = number
        killer.join()
        running.close()

    last = phone()
    last.open()
    with last.backup_on_a_computer(tmp_path) as store:
        counts = [len(saved.game.turns) for saved in store.games(limit=-1)][::-1]
    assert counts[:-1] == games[:-1]
    assert counts[-1] in (shown, shown + 1)


def test_the_first_screen_takes_a_photo_before_python_runs_and_a_kill_does_not_lose_it(phone, host):
    first = phone()
    first.open()
    first.tap("Start game")
    commit_demo_photo(first, 1)
    first.send_photo(DEMO.photos[1])
    first.sees_move("SIGHT", 13)
    choose_one_tap(first)
    first.sees("Commit, scan next turn")
    first.until(
        "caches.match('first-screen').then((memo) => memo?.text()).then((text) => text?.includes('shown'))",
    )
    first.close()

    host.go_offline()
    starting = phone(script=WITHOUT_PYTHON)
    starting.visit()
    starting.sees_totals(10, 0)
    starting.sees_move("SIGHT", 13)
    expect(starting.page.locator(".ts-take")).to_contain_text("Commit, scan next turn")
    starting.send_photo(DEMO.photos[2])
    starting.until(OUTBOX_HOLDS_A_PHOTO)
    starting.kill()
    starting.close()

    back = phone()
    back.open()
    back.sees_move("PHOTO", DEMO.turns[2].score)


def test_a_second_tab_waits_or_takes_over_and_a_full_storage_is_explained(phone, host):
    start, phone = phone, phone()
    phone.open()
    phone.tap("Start game")
    first, phone.page = phone.page, phone.context.new_page()
    phone.visit()
    phone.sees("already open in another tab")
    second, phone.page = phone.page, first
    commit_demo_photo(phone, 1)

    phone.page = second
    with second.expect_navigation():
        phone.button("Use it here").click()
    phone.settle()
    phone.sees_totals(10, 0)
    expect(first.get_by_text("already open in another tab")).to_be_visible()

    phone.send_photo(DEMO.photos[1])
    phone.sees_move("SIGHT", 13)
    phone.close()
    phone = start()  # a running Chromium goes on with the quota that it knows
    devtools = phone.context.new_cdp_session(phone.page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": host.origin, "quotaSize": 1})
    phone.open()
    phone.tap("Commit")
    phone.sees("This device is full, so this was not saved")
    phone.sees_totals(10, 0)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": host.origin})
    phone.tap("Commit")
    phone.sees_totals(10, 13)


def test_a_backup_moves_from_a_computer_to_the_phone_and_back(phone, host, tmp_path):
    with closing(Store(tmp_path / "computer" / "games.sqlite")) as store:
        table = Table.open(store, store.create_game(new_game("Žofie", "Jörg")))
        table.submit(demo_photo(1))
        commit_open_photo(table)
        write_backup(store, tmp_path / "backup.sqlite")
    phone = phone()
    host.go_offline()
    phone.open(view="settings")
    # A file from Google Drive can be read only at once.
    phone.page.evaluate(UPLOADS_WAIT)
    phone.page.locator("#ts-backup").set_input_files(tmp_path / "backup.sqlite")
    phone.until("Boolean(window.upload)")
    (tmp_path / "backup.sqlite").write_bytes(b"")
    phone.page.evaluate("upload()")
    phone.sees("1 game was restored")
    phone.open()
    phone.sees("Jörg to play")
    commit_demo_photo(phone, 2)

    with phone.backup_on_a_computer(tmp_path / "computer") as store:
        back = Table.open(store, table.id)
        assert back.game.totals == (10, 13)
        back.submit(demo_photo(3))
        assert commit_open_photo(back).game.totals == demo_after(3).totals


def republished(site, folder, script, addition):
    """The site with two files changed. Returns the new version, and the script's file."""
    shutil.copytree(site, folder)
    entries = json.loads((site / "release.json").read_bytes())["files"]
    files = {
        path: gzip.decompress((site / "files" / entry["hash"]).read_bytes())
        for path, entry in entries.items()
    }
    files["host/style.css"] += b"/* newer */"
    files[script] += addition
    marks = {
        path: {key: entry[key] for key in entry.keys() & {"list", "texts"}} for path, entry in entries.items()
    }
    changed = write_release(folder, files, marks)[script]["hash"]
    return json.loads((folder / "release.json").read_bytes())["version"], folder / "files" / changed


def test_a_new_version_is_taken_between_games_and_only_whole(phone, host, site, tmp_path):
    phone = phone()
    phone.open()
    old = phone.page.locator("html").get_attribute("data-ready")
    phone.tap("Start game")
    commit_demo_photo(phone, 1)
    new, changed = republished(site, tmp_path / "newer", "assets/kit/dom.js", b";")
    whole = changed.read_bytes()
    changed.write_bytes(gzip.compress(b"damaged on the way"))
    host.folder = tmp_path / "newer"

    with phone.page.expect_console_message(lambda message: "is damaged" in message.text):
        phone.open(view="new")
    assert not phone.page.evaluate("caches.match('next')")
    changed.write_bytes(whole)
    host.requests.clear()
    phone.open(view="new")
    phone.sees("A new version of Tilesight is ready")
    assert [path.rpartition("/")[2] for path, _ in host.requests if "/files/" in path] == [changed.name]

    host.go_offline()
    phone.open()
    assert phone.page.locator("html").get_attribute("data-ready") == old, "not in mid-game"
    phone.go("new")
    phone.tap("Update")
    phone.page.wait_for_selector(f'html[data-ready="{new}"]', state="attached")
    phone.tap("Back")
    phone.sees_totals(10, 0)


def test_a_library_bears_the_address_that_it_is_asked_for_by_also_after_a_move(phone):
    """Only then does Chrome keep it compiled."""
    phone = phone()
    phone.open()
    kept, moved = phone.page.evaluate("""async () => {
        const { openCache, recall, remember } = await import("./host/install/releases.js");
        const release = await recall("current");
        const entry = (release.files["moved.mjs"] = release.files["runtime/pyodide.asm.mjs"]);
        await remember("current", release);
        await fetch("."); // the service worker looks at the release anew
        const answers = [await (await openCache()).match(`files/${entry.hash}`), await fetch("moved.mjs")];
        return answers.map(({ url }) => url);
    }""")
    assert (kept, moved) == (f"{phone.url}runtime/pyodide.asm.mjs", f"{phone.url}moved.mjs")


def test_webassembly_stays_as_it_was_downloaded(phone):
    """Only then does Chrome use the code that it has kept."""
    phone = phone()
    phone.open()
    addresses = phone.page.evaluate("""async () => {
        const { openCache, recall } = await import("./host/install/releases.js");
        const { files } = await recall("current");
        const modules = Object.entries(files).filter(([path]) => path.endsWith(".wasm"));
        const cache = await openCache();
        return Promise.all(modules.map(async ([, { hash }]) => (await cache.match(`files/${hash}`)).url));
    }""")
    assert addresses == [""] * 3


def test_an_old_browser_is_told_so_in_its_language(phone):
    phone = phone(new=True, locale="cs-CZ", script="delete window.DecompressionStream")
    phone.visit()
    phone.sees("Tento prohlížeč je pro Tilesight příliš starý")


def test_a_private_window_is_warned(phone, host):
    phone = phone(
        script="navigator.storage.getDirectory = () => Promise.reject(new DOMException('', 'UnknownError'))"
    )
    phone.open()
    phone.sees("This seems to be a private window")


def test_a_version_that_cannot_start_gives_way_to_the_next(phone, host, site, tmp_path):
    republished(site, tmp_path / "broken", "host/workers/python-worker.js", b"(")
    host.folder = tmp_path / "broken"
    phone = phone(new=True)
    phone.visit()
    phone.sees("Tilesight has stopped")
    host.folder = site
    phone.visit()
    phone.until("caches.match('next').then(Boolean)")
    phone.faults.clear()
    phone.open()
    phone.sees("Start game")
