"""Every kind of change under every role. A device taps what the host is offered, shown or not."""

from types import SimpleNamespace

import pytest

from tests.club.evenings import HOST, NAMES, begin, end_game, pair, table, take
from tests.games import demo_after
from tests.page.screens import Screen, cookies
from tilesight.club import changes, keeping
from tilesight.rights import ALLOWED, Act, Role
from tilesight.store.backup import write_backup
from tilesight.store.sent_game import pack


@pytest.fixture
def club(computer):
    """The second round at two tables, after a game of the first that has ended at one of them."""
    store, organiser = computer.store, begin(computer.store, NAMES[:4])
    own, other = pair(organiser)
    end_game(store, past := keeping.start_game(store, HOST, organiser.evening_id, own), (300, 200))
    take(organiser, changes.hand_in, board=other, totals=(1, 2))
    boards = pair(organiser)
    place, elsewhere = (keeping.place_of(store, board) for board in boards)
    games = [keeping.start_game(store, HOST, organiser.evening_id, board) for board in boards]
    for game in games:
        end_game(store, game, (30, 20))
    return SimpleNamespace(
        organiser=organiser,
        place=place,
        elsewhere=elsewhere,
        past=past,
        own=games[0],
        other=games[1],
        person=organiser.now.people[boards[1].first].id,
    )


def taps(*names, typed=None, **address):
    """The values of `address` and of `names` are filled in from the club."""

    def change(club, host, device):
        filled = {key: value.format(**vars(club)) for key, value in address.items()}
        shown, acting = Screen(cookies=host, **filled), Screen(cookies=device, **filled)
        *first, last = (name.format(**vars(club)) for name in names)
        for name in first:
            acting.tap(shown.buttons[name])
            shown.tap(name)
        acting.tap(next(b for b in shown.buttons.values() if last in (b.name, b.label)), typed)

    return change


def head_start(club, host, device):
    for address in ({"view": "person", "person": club.person, "edit": 1}, {"view": "new"}):
        screen = Screen(cookies=device, **address)
        for field in (*screen.app.number_input, *screen.app.text_input):
            if (field.key or "").startswith("head-start"):
                field.set_value(40)
        screen.run()


def rename_from_a_seat(club, host, device):
    shown, acting = (Screen(cookies=each, view="seating", game=club.own) for each in (host, device))
    label = shown.app.text_input[0].label
    acting.tap(shown.fill(label, "Zed").buttons["everywhere"], {label: "Zed"})


def receive(club, host, device):
    screen = Screen(cookies=device, view="receive")
    if screen.app.file_uploader:
        screen.upload("game", club.sent).tap("keep-game")


def restore(club, host, device):
    Screen(cookies=device).request("PUT", "api/backup", club.backup)


def deleting(game):
    return taps(f"delete-{{{game}}}", "Delete for good", view="history", table="{place}")


PERSON = {"view": "person", "person": "{person}", "edit": "1"}
CHANGES = {
    "undo its game": (Act.PLAY, taps("undo", game="{own}")),
    "delete its game": (Act.PLAY, deleting("own")),
    "undo another table's game": (None, taps("undo", game="{other}")),
    "delete another table's game": (None, deleting("other")),
    "undo a result": (Act.AMEND, taps("undo", game="{past}", past="1")),
    "delete a result": (Act.AMEND, deleting("past")),
    "pair": (Act.ORGANISE, taps("pair", view="evening")),
    "remove a table": (Act.ORGANISE, taps("remove-place", "Remove", view="club", at="{elsewhere}")),
    "rename": (Act.MANAGE_PEOPLE, taps("rename", typed={"Name": "Zed"}, **PERSON)),
    "rename from a seat": (Act.MANAGE_PEOPLE, rename_from_a_seat),
    "hide": (Act.MANAGE_PEOPLE, taps("hide", **PERSON)),
    "head start": (Act.MANAGE_PEOPLE, head_start),
    "name a season": (
        Act.MANAGE_PEOPLE,
        taps("save-season", typed={"Name of the season": "Spring"}, view="seasons"),
    ),
    "receive a game": (Act.RECEIVE, receive),
    "restore a backup": (Act.SET_UP, restore),
}


def stored(store):
    with store.database.reading() as db:
        return [line for line in db.iterdump() if not line.startswith('INSERT INTO "settings"')]


def test_every_act_that_changes_anything_is_tried():
    assert {act for act, _ in CHANGES.values()} == {*Act, None} - {Act.WATCH, Act.WATCH_ROOM}
    assert [role for role in Role if ALLOWED[role] - {Act.WATCH, Act.WATCH_ROOM, Act.PLAY}] == [Role.HOST]


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_is_made_by_the_roles_that_the_list_names(computer, club, store, tmp_path, name):
    act, change = CHANGES[name]
    club.sent = pack(store, store.create_game(demo_after(1)), photos=False)
    write_backup(store, tmp_path / "backup")
    club.backup, before = (tmp_path / "backup").read_bytes(), stored(computer.store)
    # The first role that is allowed ends the trial, as its change stays.
    for role in (Role.ROOM, Role.VIEW, Role.TABLE, Role.HOST):
        at = club.place if role in (Role.VIEW, Role.TABLE) else 0
        change(club, cookies(computer), cookies(computer, role, at))
        allowed = act in ALLOWED[role] or role is Role.HOST
        assert (stored(computer.store) != before) == allowed, role
        if allowed:
            break


def test_deleting_a_game_that_counts_says_so_and_keeps_its_result(computer, club):
    take(club.organiser, changes.finish)
    phone = Screen(cookies=cookies(computer, Role.TABLE, club.place), view="history")
    assert not [name for name in phone.buttons if name.startswith("delete")]
    before, screen = table(club.organiser), Screen(cookies=cookies(computer), view="history")
    assert "counts in round 1" in screen.tap(f"delete-{club.past}").text
    assert f"open-{club.past}" not in screen.tap("Delete for good").buttons
    assert table(club.organiser) == before


def test_a_table_opens_its_past_game_and_not_the_pairing(computer, club):
    pair(club.organiser)
    for game, totals in ((club.past, (300, 200)), (club.own, (30, 20))):
        phone = Screen(cookies=cookies(computer, Role.TABLE, club.place), view="history").tap(f"open-{game}")
        assert (phone.totals, "start-game" in phone.buttons) == (totals, False)
