"""Putting a name right in the open game: the person is renamed, or somebody else has the seat."""

from datetime import date
from functools import partial

from tilesight.page.context import Offer, Page
from tilesight.page.kit import components, controls, fields
from tilesight.page.people import person_fields
from tilesight.people import Person, is_stand_in, nearly, tidy_name
from tilesight.people.new_games import played_on
from tilesight.people.periods import checked_day


def show(page: Page) -> None:
    t, seated = page.t, page.site.store.people.of_game(page.table.id)
    components.heading(t("seating.title"))
    components.note(t("seating.help"))
    changed = []
    for seat, name in enumerate(page.game.players):
        label, key = t("seating.seat", number=seat + 1), f"seat-{seat}-name-{page.table.id}-{hash(name)}"
        typed = tidy_name(fields.text(label, name, key=key, label_visibility="collapsed"))
        if typed and typed != tidy_name(name):
            changed.append((seat, typed))
    if changed:
        _ask(page, *changed[0], seated.get(changed[0][0]), last=len(changed) == 1)
        # A tap on Done may have brought the new name. It is answered by the question.
        page.offers["save-names", ""] = Offer(lambda: None, only_navigates=True)
    elif page.table.kind == "paper":
        _redate(page)
    else:
        controls.link(page, "save-names", t("seating.done"), look="main", icon="check")


def _redate(page: Page) -> None:
    store, game_id = page.site.store, page.table.id
    before = date.fromtimestamp(store.saved_game(game_id).started)
    entered = person_fields.day(page.t("paper.day"), before, key=f"played-{game_id}")

    def save() -> None:
        page.seat.check()
        if (day := checked_day(entered)) != before:
            store.redate(game_id, played_on(day))
        page.go()

    controls.button(page, "save-names", page.t("seating.done"), save, look="main", icon="check")


def _ask(page: Page, seat: int, name: str, person: Person | None, *, last: bool) -> None:
    """The main answer reaches into other games only for what looks like a slip of the thumb."""
    t, people = page.t, page.site.store.people
    other = people.named(name)

    def carry_out(everywhere: bool) -> None:
        page.seat.check()
        if not (everywhere and person):
            people.seat(page.table.id, seat, people.add(name).id)
        elif other and other.id != person.id:
            people.merge(person.id, into=other.id)
        else:
            people.rename(person.id, name)
        page.site.reload_games()
        if last:
            page.go()

    answers = {"only-here": (t("seating.only_here", name=name), False)}
    if (
        person
        and person.state != "removed"
        and not is_stand_in(person.name)
        and person_fields.may_manage(page)
    ):
        merges = other is not None and other.id != person.id
        label = t("seating.merge" if merges else "seating.rename", name=name, before=person.name)
        everywhere = {"everywhere": (label, True)}
        slip = nearly(name, [person]) or (people.count_games(person.id) == 1 and not merges)
        answers = everywhere | answers if slip else answers | everywhere
        if other and not merges:
            del answers["only-here"]
    for number, (key, (label, reach)) in enumerate(answers.items()):
        look: controls.Look = "plain" if number else "main"
        controls.button(page, key, label, partial(carry_out, reach), look=look, about=f"{seat} {name}")
