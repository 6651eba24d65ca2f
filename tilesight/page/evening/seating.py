"""Who is here, and who sits where."""

from collections.abc import Callable
from functools import partial
from itertools import combinations

from tilesight.club import changes, pairing, words
from tilesight.page.evening.desk import Desk, tables
from tilesight.page.kit import components, controls
from tilesight.page.setup import roll_call

ROLL_CALL = "club"


def ticks(desk: Desk) -> None:
    now, page = desk.now, desk.page
    here = {now.people[entrant].id: now.people[entrant] for entrant in desk.evening.here}
    away = [now.people[entrant] for entrant in now.lines if now.people[entrant].id not in here]
    roll_call.show(page, list(here.values()), desk.organiser.tick, key=ROLL_CALL)
    # Those from a file are on no list of people.
    for person in (person for person in away if person.state in ("guest", "hidden")):
        label, tick = page.t("evening.is_back", name=person.name), partial(desk.organiser.tick, person)
        controls.button(page, f"back-{person.id}", label, tick, look="quiet")
    components.note(page.t("evening.here", count=len(here)))


def who_is_here(desk: Desk) -> None:
    t = desk.page.t
    components.heading(t("evening.who_is_here"))
    components.note(t("evening.here_help"))
    ticks(desk)

    def done() -> None:
        roll_call.check_answered(ROLL_CALL)
        desk.back()

    controls.button(desk.page, "done", t("evening.done"), done, look="main", icon="check")


def latecomers(desk: Desk) -> None:
    """Those who have no board in this round; two of them can still have one."""
    page, now, evening = desk.page, desk.now, desk.evening
    round_, free = evening.rounds[-1], evening.without_board
    if late := [entrant for entrant in free if entrant not in round_.left_over]:
        components.note(page.t("evening.from_next_round", names=", ".join(map(now.name, late))))
    if len(free) > 1 and now.unsettled:
        pairs = combinations(sorted(free, key=lambda entrant: entrant in late), 2)
        one, other = min(pairs, key=lambda two: now.have_met(*two, before=len(evening.rounds)))

        def join() -> None:
            names = tables(page, len(round_.boards) + 1)
            desk.organiser.take(partial(changes.join, one=one, other=other, tables=names))

        _offer(desk, "join", one, other, join)


def vacancies(desk: Desk) -> None:
    """Where somebody who is seated has left, or has failed to appear."""
    page, now, evening = desk.page, desk.now, desk.evening
    boards = evening.rounds[-1].boards
    deserted = pairing.deserted(now, boards)
    if gone := [
        now.name(player) for board in deserted for player in board.players if not now.is_here(player)
    ]:
        components.advice(page.t("evening.still_seated", names=", ".join(gone)))

        def again() -> None:
            desk.organiser.take(partial(changes.pair_again, tables=tables(page, len(boards))))

        if len(evening.here) > 1:
            controls.button(page, "pair-again", page.t("evening.pair_again"), again, about=str(gone))
    for waiting in evening.kept_waiting if evening.without_board else ():
        other = min(evening.without_board, key=partial(now.have_met, waiting, before=len(evening.rounds)))
        stand_in = partial(desk.organiser.take, partial(changes.stand_in, waiting=waiting, other=other))
        _offer(desk, f"stand-in-{waiting}", waiting, other, stand_in)


def _offer(desk: Desk, name: str, one: int, other: int, act: Callable[[], object]) -> None:
    t, now = desk.page.t, desk.now
    label = t("evening.join", first=now.name(one), second=now.name(other))
    label += f" ({t('evening.rematch')})" * now.have_met(one, other, before=len(desk.evening.rounds))
    controls.button(desk.page, name, label, act, icon="add", about=f"{one}-{other}")


def swap(desk: Desk) -> None:
    page, now, evening = desk.page, desk.now, desk.evening
    t = page.t
    components.heading(t("evening.swap"))
    seated = {e: board for round_ in evening.rounds[-1:] for board in round_.boards for e in board.players}
    movable = [e for e, board in seated.items() if now.result(board).state in ("open", "playing")]

    def name(entrant: int | None) -> str:
        if entrant is None:
            return "…"
        where = words.table(now, seated[entrant], t) if entrant in seated else t("evening.no_board")
        return f"{now.name(entrant)} ({where})"

    offered = sorted([*movable, *evening.without_board] if movable else [], key=now.name)
    components.note(t("evening.swap_help") if offered else t("evening.nobody_to_swap"))
    one = controls.select(t("evening.swap_one"), [None, *offered], None, name, key="swap-one")
    other = controls.select(t("evening.swap_other"), [None, *offered], None, name, key="swap-other")
    if one is None or other is None or one == other:
        controls.link(page, "swap-now", t("evening.swap"), "evening", look="main", disabled=True)
    else:
        touched = {seated.get(one), seated.get(other)}
        playing = [b for b in touched if b and len(touched) > 1 and now.result(b).state == "playing"]
        components.advice(*(t("evening.swap_playing", names=words.players(now, b)) for b in playing))
        act = desk.then_back(partial(changes.swap, one=one, other=other))
        look: controls.Look = "danger" if playing else "main"
        controls.button(page, "swap-now", t("evening.swap"), act, look=look, about=look)
    desk.link("overview", t("evening.to_overview"), look="quiet")
