"""Nine players, three rounds: on a computer with a table's phone and the television, and on a phone alone."""

import copy
from collections import Counter

from playwright.sync_api import expect

from engine.tournament import standings, tsh
from tests.club.evenings import NAMES
from tests.games import DEMO

*EARLY, LATE = NAMES


def press(device, name):
    device.settle()
    device.page.locator(f'[data-tap^="{name}"]').first.click()
    device.settle()


def save(device, *totals):
    fields = device.page.locator(".st-key-slip input")
    expect(fields).to_have_count(2)
    for field, total in zip(fields.all(), totals, strict=True):
        field.fill(str(total))
    device.tap("Save")
    expect(fields).to_have_count(0)


def paired(device, number):
    """Who begins and who follows, table by table."""
    device.tap(f"Pair round {number}")
    device.sees("4 results are missing")
    names = device.page.locator(".ts-meeting [translate]")
    expect(names).to_have_count(8)
    return list(zip(*[iter(names.all_inner_texts())] * 2, strict=True))


def another_window(device, **address):
    other = copy.copy(device)
    other.page = device.context.new_page()
    other.open(**address)
    return other


def photograph_a_game(organiser, players):
    """At the first table. It ends 10 to 0."""
    television, phone = another_window(organiser, view="room"), another_window(organiser, table=2)
    phone.sees(f"{players[0]} begins")
    phone.tap("Start the game")
    phone.send_photo(DEMO.photos[0])
    phone.tap("Commit")
    expect(television.page.locator(".ts-playing b")).to_have_text(["10", "0"])
    phone.go("end")
    for name in ("rack-done-0", "rack-done-1", "finish"):
        press(phone, name)
    phone.tap("Back to the evening")
    phone.sees("The result is in")
    for window in (television, phone):
        window.page.close()
    organiser.sees("3 results are missing")


def test_nine_players_get_through_three_rounds(either_host, store, request):
    served = request.node.callspec.params["either_host"] == "served"
    for name in EARLY:
        store.people.add(name)
    device = either_host(store, view="evening")
    device.tap("Begin an evening")
    for name in EARLY:
        device.tap(name)

    margins, met = {}, set()
    for number in (1, 2, 3):
        pairs = paired(device, number)
        met |= set(map(frozenset, pairs))
        margins |= {(number, *two): 10 * number for two in pairs}
        if number == 1:
            first_round = pairs
            device.tap("Who is here?")
            device.page.get_by_role("textbox").fill(LATE)
            device.page.keyboard.press("Enter")
            device.sees("9 are here")
            device.tap("Done")
        else:
            (bye,) = set(NAMES).difference(*pairs)
            device.sees(f"Bye: {bye}")
            margins[number, bye, None] = 50
        if by_camera := served and number == 1:
            photograph_a_game(device, pairs[0])
        for _ in pairs[by_camera:]:
            press(device, "next-slip")
            save(device, 300 + 10 * number, 300)

    device.reload()
    device.page.get_by_label("Show round").get_by_text("1", exact=True).click()
    device.tap(" – ".join(first_round[1]))
    save(device, 300, 333)
    margins[1, *first_round[1]] = -33
    device.tap("Finish the evening")

    wins, spread = Counter(), Counter()
    for (_, first, second), margin in margins.items():
        wins[first if margin > 0 else second] += 1
        spread.update({first: margin, second: -margin})
    assert len(met) == 12
    event = tsh.loads(device.saved_by(device.page.get_by_text("File for TSH"))[1].read_bytes()).tournament
    table = [(event.players[row.player].name, row.wins, row.spread) for row in standings(event)]
    assert sorted(table) == [(name, wins[name], spread[name]) for name in NAMES]
    expect(device.page.locator(".ts-ranks tbody th")).to_have_text([name for name, _, _ in table])
    page = device.saved_by(device.page.get_by_text("Page to print"))[1].read_text("utf-8")
    assert ("TILES" in page) == served
