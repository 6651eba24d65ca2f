"""Tap who is here. Typing a new name adds a person, after a question if it is nearly someone else's."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from engine.game import MAX_PLAYERS
from tilesight.page.context import Page
from tilesight.page.kit import components, controls, fields
from tilesight.people import LONGEST_NAME, PeopleError, Person, nearly, seat_colours, tidy_name

_FOR_ONE_GAME = 6  # two or three rows on a phone


def show(
    page: Page,
    chosen: Sequence[Person],
    toggle: Callable[[Person], object],
    *,
    key: str,
    at_first: int | None = None,
    colours: Sequence[int] = (),
) -> None:
    """A button for each person, and a field for a new one. `toggle` takes someone in, or out again.

    Beyond `at_first` people, those who were not at this table of late are folded away.
    `colours` are those of `chosen`, if they sit at one table.
    """
    offered, more = _offered(page, chosen, None if st.session_state.get(f"{key}-all") else at_first)
    with st.container(horizontal=True, gap="xsmall", key=f"people-{key}"):
        for person in offered:
            seat = next((seat for seat, each in enumerate(chosen) if each.id == person.id), None)
            colour = colours[seat] if seat is not None and colours else person.colour
            name = f"{key}-{person.id}"
            controls.person_button(
                page, name, person.name, partial(toggle, person), colour=colour, chosen=seat is not None
            )
        if more:
            everyone = controls.remember(f"{key}-all", True)
            controls.button(page, f"{key}-all", page.t("people.more"), everyone, look="quiet", narrow=True)
    _new_name(page, chosen, toggle, key)


def for_one_game(page: Page, key: str, *, usual: Sequence[str] = ()) -> list[Person]:
    """Choose who sits at one table, in the order of their tapping. At first they are the ids in `usual`."""
    everyone, slot = page.site.store.people.by_id(), f"{key}-chosen-{page.place}"
    known = (everyone.get(person_id) for person_id in st.session_state.get(slot, usual))
    chosen = list({person.id: person for person in known if person and person.state == "listed"}.values())

    def toggle(person: Person) -> None:
        ids = [each.id for each in chosen]
        if person.id not in ids and len(ids) == MAX_PLAYERS:
            raise PeopleError("table_full", most=MAX_PLAYERS)
        st.session_state[slot] = [each for each in ids if each != person.id] + [person.id] * (
            person.id not in ids
        )

    show(page, chosen, toggle, key=key, at_first=_FOR_ONE_GAME, colours=seat_colours(dict(enumerate(chosen))))
    return chosen


def check_answered(key: str) -> None:
    """Refuse to go on without someone whose name was typed, and still waits for "Do you mean …?"."""
    if name := st.session_state.get(f"{key}-doubt"):
        raise PeopleError("name_in_doubt", name=name)


def forget(page: Page, key: str) -> None:
    """After `for_one_game`, so that the next choice begins afresh."""
    for slot in (f"chosen-{page.place}", "all", "typed"):
        st.session_state.pop(f"{key}-{slot}", None)


def _offered(page: Page, chosen: Sequence[Person], at_first: int | None) -> tuple[list[Person], bool]:
    """By name, so that nobody moves under the finger; and whether there are more."""
    people = page.site.store.people
    listed, ids = people.listed(), {person.id for person in chosen}
    shown = listed
    if at_first is not None and len(listed) > at_first:
        ranks = {person_id: rank for rank, person_id in enumerate(people.last_seen_at(page.place))}
        shown = sorted(listed, key=lambda person: ranks.get(person.id, len(ranks)))[:at_first]
    offered = [*(person for person in shown if person.id not in ids), *chosen]
    return sorted(offered, key=lambda person: person.name.casefold()), len(shown) < len(listed)


def _new_name(page: Page, chosen: Sequence[Person], toggle: Callable[[Person], object], key: str) -> None:
    t, people, field, asking = page.t, page.site.store.people, f"{key}-name", f"{key}-doubt"
    just_typed: set[str] = st.session_state.setdefault(f"{key}-typed", set())

    def take(name: str) -> None:
        st.session_state.pop(asking, None)
        if (person := people.add(name)).id not in {each.id for each in chosen}:
            toggle(person)
        just_typed.add(person.id)

    def similar(name: str) -> list[Person]:
        # Who types Anna and then Anne means two people. Who overlooked that Anna is ticked does not.
        apart = just_typed & {person.id for person in chosen}
        others = (p for p in people.all() if p.state in ("listed", "hidden") and p.id not in apart)
        return [] if people.named(name) else nearly(name, others)

    def typed() -> None:
        name, st.session_state[field] = tidy_name(st.session_state[field]), ""
        st.session_state.pop(asking, None)
        if name and similar(name):
            st.session_state[asking] = name
        elif name:
            take(name)

    fields.text(
        t("people.new"),
        max_chars=LONGEST_NAME,
        placeholder=t("people.new_placeholder"),
        label_visibility="collapsed",
        key=field,
        on_change=page.on_input(typed),
    )
    if name := st.session_state.get(asking):
        with controls.card(asking):
            components.advice(t("people.nearly", name=name))
            for person in similar(name):
                label = t("people.mean", name=person.name)
                controls.button(page, f"{key}-mean-{person.id}", label, partial(take, person.name))
            controls.button(page, f"{key}-add", t("people.someone_new", name=name), partial(take, name))
