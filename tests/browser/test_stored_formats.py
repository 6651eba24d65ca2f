"""What earlier releases stored is whole in the phone app."""

import json

from tilesight.club.results import Progress


def totals_in(folder):
    if (folder / "totals.json").exists():
        return json.loads((folder / "totals.json").read_bytes())
    expected = json.loads((folder / "expected.json").read_bytes())
    return {key: game["totals"] for key, game in expected.get("games", expected).items()}


def totals_of(store):
    return {saved.id: list(saved.game.totals) for saved in store.games(limit=-1)}


def test_a_database_of_format_1_opens(phone, shared, tmp_path):
    phone = phone()
    phone.keep(shared / "stored" / "format-1" / "games.sqlite")
    phone.open(view="stats")
    with phone.backup_on_a_computer(tmp_path) as store:
        assert totals_of(store) == totals_in(shared / "stored" / "format-1")


def test_format_3_outlives_the_update_and_older_files_join_it(
    phone, host, site, released_site, shared, tmp_path
):
    host.folder = released_site("48f1ead")
    stored = shared / "stored"
    expected = json.loads((stored / "format-3" / "expected.json").read_bytes())
    phone = phone(new=True)
    phone.keep(stored / "format-3" / "games.sqlite")
    phone.open(view="stats")
    phone.sees("Anna")

    host.folder = site
    phone.page.evaluate("localStorage['tilesight-closed-may_be_cleared'] = 'yes'")  # that note would go first
    phone.open(view="new")
    phone.sees("A new version of Tilesight is ready")
    host.go_offline()
    phone.button("Update").click()
    version = json.loads((site / "release.json").read_bytes())["version"]
    phone.page.wait_for_selector(f'html[data-ready="{version}"]', state="attached")

    phone.open(view="stats")
    phone.sees("Anna")
    with phone.backup_on_a_computer(tmp_path / "at once") as store:
        assert totals_of(store) == totals_in(stored / "format-3")
        assert {person.name for person in store.people.all()} >= expected["people"].keys()
        for key, standings in expected["evenings"].items():
            rows = Progress.of(store, key).standings
            assert sorted([name, row.wins, row.spread] for name, row in rows) == sorted(standings)
        for key, game in expected["games"].items():
            assert len(store.facts(key, prefix="rack:")) == len(game.get("racks", []))
            assert store.saved_game(key).open_photo == game.get("open_photo")

    phone.page.locator("#ts-backup").set_input_files(stored / "format-3" / "backup.sqlite")
    phone.sees("Everything was here already")
    phone.page.locator("#ts-backup").set_input_files(
        [stored / f"format-{n}" / "games.sqlite" for n in (1, 2)]
    )
    phone.sees("games were restored")
    phone.open(view="receive")
    uploader = phone.page.locator('[data-testid="stFileUploader"] input')
    uploader.set_input_files(stored / "format-3" / "sent.tilesight")
    phone.sees("This game is here already")
    with phone.backup_on_a_computer(tmp_path / "in the end") as store:
        assert totals_of(store) == {
            k: v for n in (1, 2, 3) for k, v in totals_in(stored / f"format-{n}").items()
        }
