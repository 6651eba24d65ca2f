import json
import random

import pytest

from engine import TileSet
from engine.tournament import Bye, Meeting, Player, Round, Tournament, pair, standings, tsh
from tests.engine.fuzz import check_event

FILE = """\
Müller, Ann 1500 2 0 3; 400 50; p12 1 0 2; board 1 0 1
Ben 0 1 3 0; 350 -12; p12 2 1 0
Cy de la Rue 0 0 2 1; -50 -12; p12 0 2 1; off -50
"""


def read(text):
    return tsh.loads(text if isinstance(text, bytes) else text.encode()).tournament


def warnings(text, tiles=None):
    return [warning.code for warning in tsh.loads(text.encode("cp1250"), tiles).warnings]


def table(tournament):
    names = [player.name for player in tournament.players]
    return [
        {"name": names[row.player], "rank": row.rank, "wins": row.wins, "spread": row.spread}
        for row in standings(tournament)
    ]


def test_the_real_tournament_gives_its_standings_and_survives_a_round_trip(shared):
    text = (shared / "events/championship.t").read_text()
    truth = list(map(json.loads, (shared / "events/championship.jsonl").read_text().splitlines()))
    written = tsh.dumps(tournament := read(text))
    assert table(tournament) == truth
    assert written == tsh.Written(text.encode(), ())


def test_a_file_is_read_with_its_byes_its_unplayed_round_and_its_other_fields():
    tournament = read(FILE)
    assert tournament.players == (
        Player("Müller, Ann", "1500", other_fields=("board 1 0 1",)),
        Player("Ben"),
        Player("Cy de la Rue", off=-50),
    )
    assert tournament.rounds == (
        Round((Meeting(0, 1, (400, 350)),), (Bye(2, -50, absent=True),)),
        Round((Meeting(1, 2, (-12, -12)),), (Bye(0, 50),)),
        Round((Meeting(2, 0),), (Bye(1),)),
    )
    assert tsh.dumps(tournament).data == FILE.encode("latin-1")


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
    text = "Aa 0 2; 3\nBb 0 1 3; 4 5\nCc 0 0 2; 0 6\nDd 0;\n"
    tournament = read(text)
    assert not any(meeting.order_known for meeting in tournament.meetings)
    assert tsh.dumps(tournament).data == text.encode()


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
        ("p12 2 1 0", "penalty ten", "event_not_a_number", 3),
        ("Ben 0", "Müller, Ann 2", "event_numbered", 2),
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
    chance = random.Random(0)
    for _ in range(300):
        data = bytearray(FILE.encode())
        data[chance.randrange(len(data))] = chance.choice(b"00123 .+;-\nx#\xff")
        check_event(bytes(data))


def test_a_name_that_tsh_would_not_read_back_is_changed_and_named():
    names = ["Anna 2", "Anna (2)", "Bo; off 0", "#1", "Li\nWu", "X", "", "R2D2", "<b>=Žofie</b>"]
    written = tsh.dumps(Tournament(tuple(map(Player, names))))
    held = [player.name for player in read(written.data).players]
    assert held == [
        "Anna (2)'",
        "Anna (2)",
        "Bo, off (0)",
        "(1)",
        "Li Wu",
        "X.",
        "..",
        "R2D2",
        "<b>=Žofie</b>",
    ]
    *renamed, encoding = written.warnings
    assert [tuple(w.values.values()) for w in renamed] == [
        p for p in zip(names, held, strict=True) if p[0] != p[1]
    ]
    assert "tfile_encoding" in str(encoding)


def test_what_is_missing_is_written_back_as_missing():
    text = "Aa 1500+80 2 3; 00 400\nBb 1400.5 1 0; 00 50\nCc 0 00 1; 00 0\n"
    assert [(row["name"], row["wins"], row["spread"]) for row in table(read(text))] == [
        *[("Aa", 1, 400), ("Bb", 1, 50), ("Cc", 0, -400)]
    ]
    assert tsh.dumps(read(text)).data == text.encode()


def test_penalties_and_a_carried_record_count_and_fewer_losses_rank_before_spread():
    text = "Aa 0 2; 400; penalty 0 -30 00 -5\nBb 0 1; 300; initrec 1 0 500\nCc 0;; initrec 1.5 2.5 -7 0"
    assert [(row["name"], row["wins"], row["spread"]) for row in table(read(text))] == [
        *[("Cc", 1.5, -7), ("Aa", 1, 65), ("Bb", 1, 400)]
    ]
    assert warnings(text) == []


def test_what_is_uncertain_is_warned_of():
    assert warnings("Aa 0 2; 4; p12 1\nBb 0 1; 3; p12 1") == ["event_both_began"]
    assert warnings("Aa 0;; handicap 20; board 1") == ["event_unknown_fields"]
    assert (warnings("Müller 0"), warnings("Jiří 0")) == ([], ["event_encoding"])
    assert tsh.loads("Jiří 0".encode("cp1250"), TileSet.for_language("cs")) == tsh.loads("Jiří 0".encode())


@pytest.mark.parametrize(
    ("name", "leaders"),
    [
        ("penalty", [("Bb", 1, 50), ("Aa", 1, 20)]),
        ("00", [("Aa", 1, 100), ("Bb", 1, 90)]),
        ("rating-plus", [("Cc", 1, 150), ("Aa", 1, 20)]),
        ("fewer-losses", [("Dd", 1, 10), ("Bb", 1, 110)]),
        ("p12-clash", [("Aa", 1, 20), ("Bb", 0, -20)]),
    ],
)
def test_the_cases_give_their_leaders(shared, name, leaders):
    rows = table(read((shared / f"events/cases/tsh-{name}.t").read_bytes()))
    assert [(row["name"], row["wins"], row["spread"]) for row in rows[:2]] == leaders


def test_a_bye_that_was_asked_for_leaves_its_round_to_the_others(shared):
    tournament = read((shared / "events/cases/tsh-requested-bye.t").read_bytes())
    round_ = pair(tournament, "swiss")
    assert (tournament.rounds_paired, round_.players, round_.byes) == (1, {1, 2, 3, 4}, ())
