import json
import random

import pytest

from engine.tournament import Bye, Meeting, Player, Round, Tournament, TournamentError, standings, tsh

FILE = """\
Müller, Ann 1500 2 0 3; 400 50; p12 1 0 2; board 1 0 1
Ben 0 1 3 0; 350 -12; p12 2 1 0
Cy de la Rue 0 0 2 1; -50 -12; p12 0 2 1; off -50
"""


def table(tournament):
    names = [player.name for player in tournament.players]
    return [
        {"name": names[row.player], "rank": row.rank, "wins": row.wins, "spread": row.spread}
        for row in standings(tournament)
    ]


def test_the_real_tournament_gives_its_standings_and_survives_a_round_trip(shared):
    text = (shared / "events/championship.t").read_text()
    truth = list(map(json.loads, (shared / "events/championship.jsonl").read_text().splitlines()))
    written = tsh.dumps(tournament := tsh.loads(text.encode()))
    assert table(tournament) == truth
    assert (written.text, written.renamed) == (text, {})


def test_a_file_is_read_with_its_byes_its_unplayed_round_and_its_other_fields():
    tournament = tsh.loads(FILE.encode())
    assert tournament.players == (
        Player("Müller, Ann", 1500, other_fields=("board 1 0 1",)),
        Player("Ben"),
        Player("Cy de la Rue", off=-50),
    )
    assert tournament.rounds == (
        Round((Meeting(0, 1, (400, 350)),), (Bye(2, -50, absent=True),)),
        Round((Meeting(1, 2, (-12, -12)),), (Bye(0, 50),)),
        Round((Meeting(2, 0),), (Bye(1),)),
    )
    assert tsh.dumps(tournament).text == FILE


@pytest.mark.parametrize(
    "data",
    [
        FILE.encode("utf-8-sig"),
        FILE.encode("utf-16"),
        FILE.encode("cp1252"),
        FILE.replace("\n", " ;\r\n\r\n").encode(),
        FILE.replace(" ", "\t ").replace("-", "−").replace(" 50", " +50").encode(),
        f"# Tuesday\n\n{FILE}".strip().encode(),
    ],
)
def test_a_file_as_people_save_it_is_the_same_event(data):
    assert tsh.loads(data) == tsh.loads(FILE.encode())


def test_who_began_may_be_unknown_and_a_line_may_stop_early():
    text = "A 0 2; 3\nB 0 1 3; 4 5\nC 0 0 2; 0 6\nD 0;\n"
    tournament = tsh.loads(text.encode())
    assert not any(meeting.order_known for meeting in tournament.meetings)
    assert tsh.dumps(tournament).text == text


@pytest.mark.parametrize(
    ("old", "new", "code", "line"),
    [
        ("Ben 0 1 3 0", "Ben", "event_no_player", 3),
        ("Ben 0", "7 0", "event_no_player", 3),
        ("350", "35O", "event_not_a_number", 3),
        ("350", "9" * 5000, "event_not_a_number", 3),
        ("350 -12", "350 -12 1 2", "event_extra_score", 3),
        ("Ben 0 1 3 0", "Ben 0 1 3 4", "event_no_opponent", 3),
        ("Ben 0 1 3 0", "Ben 0 1 3 2", "event_no_opponent", 3),
        ("Ben 0 1 3 0", "Ben 0 1 3 1", "event_not_mutual", 3),
        ("-50 -12", "-50", "event_half_result", 4),
        ("p12 2 1 0", "p12 1 1 0", "event_both_began", 2),
    ],
)
def test_a_file_that_does_not_add_up_is_refused_with_its_line(old, new, code, line):
    with pytest.raises(tsh.EventFileError, match=f"Line {line} ") as refusal:
        tsh.loads(f"\n{FILE}".replace(old, new).encode())
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b" \n", "event_empty"),
        (b"A 0\n" * 501, "event_too_large"),
        (b"A 0" + b" 0" * 201, "event_too_large"),
        (b"#" * 1_000_001, "event_too_large"),
    ],
    ids=["empty", "players", "rounds", "bytes"],
)
def test_an_empty_or_huge_file_is_refused(data, code):
    with pytest.raises(tsh.EventFileError) as refusal:
        tsh.loads(data)
    assert refusal.value.code == code


def test_a_spoiled_file_is_refused_or_can_be_written_again():
    chance, read = random.Random(0), 0
    for _ in range(1000):
        data = bytearray(FILE.encode())
        data[chance.randrange(len(data))] = chance.choice(b"0123 ;-\nx#\xff")
        try:
            tournament = tsh.loads(bytes(data))
        except tsh.EventFileError:
            continue
        read += 1
        assert standings(tsh.loads(tsh.dumps(tournament).text.encode())) == standings(tournament)
    assert 100 < read < 900


def test_a_name_that_the_format_cannot_hold_is_changed_and_named():
    names = ["Anna 2", "Anna (2)", "Bo; off 0", "#1", "Li\nWu", ";", "", "R2D2", "<b>=Žofie</b>"]
    written = tsh.dumps(Tournament(tuple(map(Player, names))))
    held = [player.name for player in tsh.loads(written.text.encode()).players]
    assert held == ["Anna (2)'", "Anna (2)", "Bo, off (0)", "(1)", "Li Wu", ",", "?", "R2D2", "<b>=Žofie</b>"]
    assert written.renamed == {name: new for name, new in zip(names, held, strict=True) if name != new}


def test_a_missing_result_before_a_later_one_is_not_written_out_of_place():
    rounds = Round((Meeting(0, 1),)), Round((Meeting(1, 0, (1, 2)),))
    with pytest.raises(TournamentError, match="A has no result in round 1"):
        tsh.dumps(Tournament((Player("A"), Player("B")), rounds))
