"""What waits at a table is stored by explicit fields."""

from dataclasses import MISSING, fields, replace

import pytest

from engine import Board, Square
from tests.games import tiles
from tilesight.table.desk import Desk
from tilesight.table.draft import Draft, DraftPlay
from tilesight.table.joining import JoinForm
from tilesight.table.positions import Position, Seen
from tilesight.table.saved_desk import desk_from, to_waiting

CAT, H8 = Board(tiles("H8", "CaT")), frozenset([Square.parse("H8")])
PLAY = DraftPlay(CAT, 1)
DRAFT = Draft(
    plays=(PLAY,),
    withdraws=True,
    photo="p",
    corrected=H8,
    touched=True,
    proposed=True,
    undone=True,
    id="i",
    device="d",
    turns=3,
    ordered=1,
)
UNORDERED = (replace(DRAFT, ordered=0),)
JOIN = JoinForm(totals=(77, None), first=1, photo="j", board=CAT)
POSITION = Position(photo="s", tiles=CAT, withdraws=True, since=7.5, stood=28.0)
SEEN = Seen(positions=(POSITION,), changed_at=9.0, habit=(2.0, None))
DESK = Desk(
    open_photo="p",
    taken=5.5,
    queued=("q",),
    drafts=(DRAFT,),
    join=JOIN,
    forms={"racks": '["Q"]'},
    declined=frozenset(["H8 C G"]),
    withheld=H8,
    seen=SEEN,
    clock_held_by="d",
)
FORMAT_2 = """{"taken":5.5,"drafts":[{"plays":[{"tiles":{"kind":"join","board":{"H8":"C","I8":"?A","J8":"T"}},
"player":1}],"withdraws":true,"photo":"p","corrected":["H8"],"touched":true,"proposed":true,"undone":true,
"id":"i","device":"d","turns":3}],"join":{"totals":[77,null],"first":1,"photo":"j",
"board":{"kind":"join","board":{"H8":"C","I8":"?A","J8":"T"}}}"""
SINCE = """"forms":{"racks":"[\\"Q\\"]"},"declined":["H8 C G"],"withheld":["H8"],"changed_at":9.0,
"positions":[{"photo":"s","tiles":{"kind":"join","board":{"H8":"C","I8":"?A","J8":"T"}},"withdraws":true,
"since":7.5,"stood":28.0}],"habit":[2.0,null],"clock_held_by":"d\""""


def test_the_drafts_of_format_2_open():
    assert desk_from("p", FORMAT_2 + "}") == Desk(open_photo="p", taken=5.5, drafts=UNORDERED, join=JOIN)


def test_the_fields_of_format_3_open():
    assert desk_from("p", f"{FORMAT_2},{SINCE}}}") == replace(DESK, queued=(), drafts=UNORDERED)


def test_every_field_is_stored():
    for value in (PLAY, DRAFT, JOIN, POSITION, SEEN, DESK):
        for field in fields(value):
            default = field.default if field.default_factory is MISSING else field.default_factory()
            assert getattr(value, field.name) != default, f"give {field.name} a value above"
    assert desk_from("p", to_waiting(DESK, Desk()).drafts) == DESK


@pytest.mark.parametrize("text", [None, "", "[]", FORMAT_2, '{"taken":0,"drafts":[{}],"join":{}}'])
def test_a_damaged_desk_leaves_the_open_photo(text):
    assert desk_from("p", text) == Desk(open_photo="p")
