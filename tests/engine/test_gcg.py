import json
import unicodedata
from dataclasses import replace

import pytest

from engine import (
    Board,
    End,
    Exchange,
    FailedChallenge,
    Game,
    Join,
    Pass,
    Play,
    Points,
    Rules,
    Square,
    SwapBlank,
    TileSet,
    Withdraw,
    edits,
    gcg,
)
from engine.referee import Referee
from tests.engine import quackle
from tests.engine.helpers import about_to_go_out, new_game, play, scores, tiles
from tests.engine.other_programs import assert_read_rightly

CAT = play(0, "H8", "CAT")
QUACKLES = ("gcg_penalties", "gcg_scoreless")
HEAD = "#player1 jo Jörg Müller\n#player2 al Alena\n"
ONE_NICK = "#player1 X Ann\n#player2 X Ben\n"
GERMAN = HEAD + ">jo: ÄBRSTUE 8H BÄR +20 20\n>al: ?EINRST H8 .EiN +5 5\n>jo: STUE -3 +0 20\n"


def read(text, lang=None):
    data = text if isinstance(text, bytes) else text.encode()
    return gcg.loads(data, tiles=lang and TileSet.for_language(lang))


def exported(game, *warnings):
    """The text of the game's record, which must read back whole and be misread only by these warnings."""
    export = gcg.dumps(game)
    record = gcg.loads(export.data)
    assert (record.game, record.disagreements) == (game, ())
    assert [warning.code for warning in export.warnings if warning.code not in QUACKLES] == list(warnings)
    if not warnings:
        assert_read_rightly(game)
    return export.data.decode()


def test_a_record_gives_names_scores_and_blanks():
    game = read(GERMAN, "de").game
    assert (game.players, scores(game)) == (("Jörg Müller", "Alena"), [20, 5, 0])
    assert str(game.turns[1].words[0]) == "BEiN"


@pytest.mark.parametrize(
    "data",
    [
        GERMAN.encode("iso-8859-1"),
        GERMAN.encode("utf-8-sig"),
        GERMAN.encode("utf-16"),
        GERMAN.encode("utf-16-le"),
        unicodedata.normalize("NFD", GERMAN),
        GERMAN.replace("\n", "\r\n"),
        GERMAN.replace("\n", "\r"),
        GERMAN.replace("\n", "  \n\n").rstrip(),
        GERMAN.replace(" ", "\t"),
        GERMAN.replace(" ", "\N{NO-BREAK SPACE}"),
        GERMAN.replace("-3", "–3"),
        GERMAN.replace("8H", "8h").replace(".EiN", "BEiN"),
        GERMAN.replace(".EiN +5 5", "(B)EiN +5 5  BE, IN"),
        GERMAN.replace("Müller", "Müller\0"),
        "Friday's game\n#unknown pragma\n" + GERMAN,
    ],
)
def test_a_record_reads_the_same_however_it_was_saved(data):
    assert read(data, "de") == read(GERMAN, "de")


def test_plays_are_scored_from_the_board_and_the_file_is_only_compared():
    record = read(GERMAN.replace("+20 20", "+1 1"), "de")
    assert record.game.totals == (20, 5)
    assert record.disagreements == (gcg.Disagreement(line=3, recorded=1, computed=20),)


@pytest.mark.parametrize("header", ["#tile-distribution german\n", "#lexicon RD28\n", ""])
def test_the_tiles_are_those_that_the_file_names_or_that_explain_its_scores(header):
    assert read(header + GERMAN).game.rules.tiles.key == "de"


def test_a_note_runs_on_over_lines():
    game = read(HEAD + ">jo: CAT 8H CAT +10 10\n#note Good\nstart\n").game
    assert game.events[0].note == "Good\nstart"


def test_a_comment_written_on_behind_our_remark_becomes_a_note():
    assert read(exported(new_game(CAT)).rstrip() + " Too open!").game.events[0].note == "Too open!"


def test_an_emoji_in_a_name_stays_whole():
    assert read(HEAD.replace("Alena", "Al\u200dena 👩\u200d🔧")).game.players[1] == "Alena 👩\u200d🔧"


def test_a_turn_that_a_record_leaves_out_becomes_a_pass():
    game = read(HEAD + ">jo: 8H CAT +10 10\n>jo: 8H ...S +6 16\n").game
    assert game.events[1] == Pass(1)


@pytest.mark.parametrize(
    ("ending", "totals", "going_out"),
    [
        (">jo: (QE) +22 32", (32, 0), "double"),
        (">jo: (QE) +11 21\n>al: QE (QE) -11 -11", (21, -11), "transfer"),
        (">jo: (QE) +11 21", (21, 0), "transfer"),
        (">jo: X (X) -8 2\n>al: QE (QE) -11 -11", (2, -11), "transfer"),
        (">jo: S (challenge) +5 15\n>jo: (QE) +22 37\n>al: QE (time) -10 -10", (37, -10), "double"),
    ],
)
def test_bonuses_penalties_and_racks_count_as_recorded(ending, totals, going_out):
    game = read(f"{HEAD}>jo: CAT 8H CAT +10 10\n>al: - +0 0\n{ending}").game
    assert (game.totals, game.finished, game.rules.going_out) == (totals, True, going_out)
    exported(game)


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("", "not_a_record", None),
        (b"\xff\xd8\xff\xe0 a picture", "not_a_record", None),
        pytest.param("#" * 1_000_001, "record_too_large", None, id="large"),
        (HEAD + ">jo: CAT 8H CAT", "record_bad_line", 3),
        (HEAD + ">jo: CAT 8H CAT +10 10\nal: S 8H ...S +6 6", "record_bad_line", 4),
        (HEAD + "jo: CAT 8H CAT +10 10", "record_bad_line", 3),
        (HEAD + ">xy: CAT 8H CAT +10 10", "record_unknown_nick", 3),
        (HEAD + HEAD, "record_same_nick", 3),
        (ONE_NICK + ">X: CAT 8H CAT +10 10\n>X: Q (Q) -10 77", "record_whose_line", 4),
        (HEAD + ">jo: CAT 8N CAT +10 10", "record_off_board", 3),
        (HEAD + ">jo: CAT 8Z CAT +10 10", "record_off_board", 3),
        (HEAD + ">jo: CAT 8H C.T +10 10", "record_wrong_letter", 3),
        (HEAD + ">jo: CAT 8H CAT +10 10\n>al: S 8H COTS +6 6", "record_wrong_letter", 4),
        (HEAD + ">jo: cat 8H cat +10 10", "record_too_many_blanks", 3),
        (HEAD + ">jo: CAT 1A CAT +10 10", "record_illegal_move", 3),
        (
            HEAD + ">jo: CAT 8H CAT +10 10\n" + ">jo: A (challenge) +5000 0\n" * 2,
            "record_too_many_points",
            None,
        ),
        (HEAD + ">jo: CAT -- -10 0", "record_illegal_move", 3),
        (HEAD + '>jo: A - +0 0\n#note [Tilesight] {"event": {"kind": 7}}', "record_bad_line", 4),
        (HEAD + '#description [Tilesight] {"tiles": 7}', "not_a_record", None),
        ("#board-layout SuperCrosswordGame\n" + HEAD, "record_other_game", None),
        ("#tile-distribution klingon\n" + HEAD, "record_other_game", None),
    ],
)
def test_a_bad_record_is_refused_with_its_cause_and_line(text, code, line):
    with pytest.raises(gcg.RecordError) as raised:
        read(text)
    assert (raised.value.code, raised.value.values.get("line")) == (code, line)


def test_unknown_racks_are_made_up_and_a_note_says_so():
    text = exported(new_game(CAT, Exchange(1), play(0, "K8", "s"), Pass(1)))
    assert [line for line in text.splitlines() if line.startswith(">")] == [
        ">Ann: CAT 8H CAT +10 10",
        ">Ben: A -A +0 0",
        ">Ann: ? 8H ...s +5 15",
        ">Ben: A - +0 0",
    ]
    assert "made up from the unplayed tiles" in text


@pytest.mark.parametrize("preset", ["box", "tournament"])
def test_a_whole_game_meets_the_demands_of_other_programs(preset):
    game, last = about_to_go_out(preset=preset)
    exported(game.after(last, FailedChallenge(1), End()))


def test_a_failed_challenge_at_no_points_yet_gives_no_negative_running_total():
    game = new_game(CAT, FailedChallenge(1), Pass(1), play(0, "K8", "S"), preset="tournament")
    assert ">Ben: A (time) -10 -10" in exported(game)


def test_a_late_withdrawal_is_written_behind_its_play():
    exported(new_game(CAT, Pass(1), Withdraw(0), play(0, "H8", "AT")))


def test_games_that_other_programs_cannot_hold_read_back_whole_with_a_warning():
    own_values = TileSet.for_language("en").with_values({"A": 2})
    exported(new_game(CAT, players=3), "gcg_players")
    exported(new_game(CAT, lang="cs"), "gcg_tiles")
    exported(new_game(CAT, tiles=own_values), "gcg_tiles")
    exported(new_game(Points(1, -4, "late"), CAT, Points(0, 2, "kind")), "gcg_points")
    exported(new_game(Join(Board(tiles("H8", "CAT")), (0, 10)), play(0, "K8", "S")), "gcg_joined")
    exported(new_game(play(0, "H8", "ZZZ")), "gcg_surplus")
    exported(new_game(play(0, "H8", "???")), "gcg_unnamed_blank", "gcg_surplus")
    exported(new_game(play(0, "H8", "C?T"), play(1, "I9", "T")), "gcg_unnamed_blank")
    exported(edits.remove(new_game(CAT, play(1, "K8", "S"), Pass(0)), 0), "gcg_misfits")


def test_two_letter_tiles_are_bracketed():
    game = read("#tile-distribution spanish\n" + HEAD + ">jo: ?[CH]AIO 8H [CH]I[ll]A +14 14").game
    assert game.turns[0].word == "CHILLA"
    assert "8H [CH]I[ll]A +14" in exported(game)


@pytest.mark.parametrize(
    "text",
    [
        "A B",
        "Ann",
        "=1+1",
        "x\n>Ann: Q 8H QI +99 99",
        "#player2",
        "[Tilesight] {",
        "🙂",
        "a\u2028b",
        "e\u0301",
    ],
)
def test_names_and_notes_stay_text(text):
    game = Game(["Ann", text], Rules.for_language("en")).after(replace(CAT, note=text), Pass(1, note=text))
    assert sum(line.startswith(">") for line in exported(game).splitlines()) == 2


def test_a_derived_line_that_someone_changed_counts_as_recorded():
    text = exported(new_game(CAT, Pass(1), End([[], ["Q"]])))
    assert read(text.replace("(time) -10", "(time) -7")).game.totals == (10, -7)


def test_every_real_record_scores_as_recorded_and_reads_back_whole(shared):
    folder = shared / "records"
    cases = [json.loads(line) for line in (folder / "index.jsonl").read_text(encoding="utf-8").splitlines()]
    assert cases
    for case in cases:
        data = (folder / case["file"]).read_bytes()
        record = read(data, case["lang"])
        game = record.game
        plays = [turn.score for turn in game.turns if isinstance(turn.event, Play)]
        assert (plays, list(game.totals), record.disagreements) == (case["plays"], case["totals"], ()), case
        assert read(data) == record, f"{case['file']}: the language was not recognised"
        exported(game)


S = play(1, "K8", "S")


def test_whoever_begins_is_listed_first_and_keeps_their_seat():
    game = replace(new_game(), first=1).after(play(1, "H8", "QUIZ"), play(0, "J9", "T"))
    text = exported(game)
    assert "#player1 Ben Ben\n#player2 Ann Ann\n" in text
    assert (quackle.totals(text.encode()), gcg.dumps(game).warnings) == ({"Ben": 44, "Ann": 2}, ())


def test_points_before_the_first_move_follow_their_players_first_play():
    game = new_game(Points(1, 50, "handicap"), CAT, S)
    assert_read_rightly(game)
    assert ">Ben: A (challenge) +50 56" in exported(game, "gcg_points")


@pytest.mark.parametrize("events", [(), (CAT,)])
def test_points_of_a_player_without_a_move_get_no_line_and_a_warning(events):
    assert ">Ben" not in exported(new_game(Points(1, 50, "handicap"), *events), "gcg_points", "gcg_unwritten")


def test_two_bonuses_for_one_play_stand_in_one_line_directly_behind_it():
    text = exported(new_game(CAT, Pass(1), FailedChallenge(1), FailedChallenge(1), challenge_bonus=5))
    assert [line for line in text.splitlines() if line.startswith(">")][1] == ">Ann: A (challenge) +10 20"


@pytest.mark.parametrize(
    ("game", "in_quackle"),
    [
        (new_game(CAT, S, Pass(0), Pass(1), Pass(0), Pass(1), End([["Q"], ["E"]])), (10, 6)),
        (new_game(CAT, S, End([[], ["Q"]], out=0)), (20, 6)),
        (new_game(CAT, S, FailedChallenge(0), preset="tournament"), (10, 6)),
    ],
)
def test_points_taken_away_come_with_a_warning_and_a_record_for_quackle(game, in_quackle):
    export = gcg.dumps(game)
    assert [warning.code for warning in export.warnings] == ["gcg_penalties"]
    assert tuple(quackle.totals(export.data).values()) == in_quackle
    assert tuple(quackle.totals(gcg.dumps(game, for_quackle=True).data).values()) == game.totals


def test_six_scoreless_turns_and_a_swapped_blank_come_with_a_warning():
    exchanges = new_game(CAT, *(Exchange((turn + 1) % 2) for turn in range(6)))
    assert [warning.code for warning in gcg.dumps(exchanges).warnings] == ["gcg_scoreless"]
    assert gcg.dumps(exchanges.until(6)).warnings == ()
    swap = SwapBlank(1, Square.parse("I8"), "A")
    exported(new_game(play(0, "H8", "CaT"), swap, S, swap_blanks=True), "gcg_swaps")


def test_an_export_of_the_first_release_reads_back_whole():
    text = """#character-encoding UTF-8
#description [Tilesight] {"tiles":"en","rules":{"challenge_cost":3},"first":1}
#player1 Ann Ann
#player2 Ben Ben
>Ann: A (challenge) +7 7
#note [Tilesight] Points by hand: age {"derived":true}
#note [Tilesight] {"event":{"kind":"points","player":0,"points":7,"reason":"age"}}
>Ben: AT 8H AT +4 4
#note [Tilesight] {"set":{"rack":null}}
#note [Tilesight] {"event":{"kind":"failed_challenge","player":0}}
>Ann: X (X) -8 -1
#note [Tilesight] {"derived":true}
#note [Tilesight] {"event":{"kind":"end","racks":[["X"],[]]}}
>Ann: X (time) -3 -4
#note [Tilesight] A failed challenge. {"derived":true}
"""
    events = (Points(0, 7, "age"), play(1, "H8", "AT"), FailedChallenge(0), End([["X"], []]))
    assert read(text) == gcg.Record(replace(new_game(challenge_cost=3), first=1).after(*events), ())


@pytest.mark.parametrize("line", [">jo: QE (QE) +-11 -1", ">jo: QE (time) +-11 -1", ">jo: _ (time) -11 -1"])
def test_a_plus_may_stand_before_a_minus(line):
    assert read(f"{HEAD}>jo: _ 8H CAT +10 10\n{line}").game.totals == (-1, 0)


def test_quackles_signs_for_an_unknown_rack_are_no_tiles():
    assert read(HEAD + ">jo: _ 8H CAT +10 10\n>al: UNKNOWN - +0 0").game.events == (CAT, Pass(1))


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        (["S 8H ...S +6 6"], (10, 6)),
        (["S 8H ...S +1 1"], (10, 6)),
        (["S 8H ...S +6 16"], (16, 0)),
        (["S 8H ...S +6 6", "S -- -6 0", "S 8H ...S +6 16"], (16, 0)),
        (["S 8H ...S +6 6", "A (challenge) +5 11", "(Q) +10 21", "Q (Q) -10 0"], (0, 21)),
    ],
)
def test_players_of_one_nickname_are_told_apart_by_totals_and_order(lines, totals):
    game = read(ONE_NICK + "".join(f">X: {line}\n" for line in ["CAT 8H CAT +10 10", *lines])).game
    assert (game.players, game.totals) == (("Ann", "Ben"), totals)


CZECH = "#player1 a Jiří Čech\n#player2 b Šťáva\n>a: 8H ŽEŇ +22 22\n"
POLISH = "#player1 a Michał\n#player2 b Staś\n>a: 8H ŚPIĄ +26 26\n"


@pytest.mark.parametrize("told", [False, True])
@pytest.mark.parametrize(
    ("text", "lang"),
    [
        (CZECH, "cs"),
        (CZECH.replace("ŽEŇ +22 22", "PES +6 6"), "cs"),
        (POLISH, "pl"),
    ],
)
def test_an_eight_bit_file_is_read_in_the_code_page_of_its_tiles(text, lang, told):
    record = read(text.encode("cp1250"), lang if told else None)
    assert (record, record.disagreements) == (read(text, lang), ())


@pytest.mark.parametrize("encoding", ["windows-1250", "ISO-8859-2", "cp852", "mac-latin2"])
def test_a_declared_encoding_is_believed(encoding):
    text = f"#character-encoding {encoding}\n" + CZECH.replace("ŽEŇ +22 22", "CAT +10 10")
    record = read(text.encode(encoding), "en")
    assert (record.game.players, record.warnings) == (("Jiří Čech", "Šťáva"), ())


@pytest.mark.parametrize("declared", ["ISO-8859-1", "UTF-8", "rot13", "idna", "no-such"])
def test_a_declared_encoding_that_cannot_be_gives_way_to_the_tiles(declared):
    assert read(f"#character-encoding {declared}\n{CZECH}".encode("cp1250")) == read(CZECH)


def test_a_name_that_may_be_in_another_encoding_is_pointed_out():
    record = read("#player1 a Jiří\n#player2 b Ann\n>a: 8H CAT +10 10\n".encode("cp1250"))
    assert record.game.players == ("Jiøí", "Ann")
    assert "read as Windows-1252. If “Jiøí” is spelled wrongly" in str(*record.warnings)


@pytest.mark.parametrize("text", [CZECH, POLISH])
def test_a_record_in_a_rarer_encoding_is_refused_for_that(text):
    with pytest.raises(gcg.RecordError, match=r"encoding Windows-125.* Save the file as UTF-8"):
        read(text.encode("iso8859-2"))


def test_a_set_that_lacks_a_letter_is_no_candidate_however_many_plays_are_miscounted():
    for encoding in ("utf-8", "cp1252"):
        record = read((HEAD + ">jo: 8H MÜDE +10 10\n>al: 8H ....R +6 6\n").encode(encoding))
        assert (record.game.rules.tiles.key, len(record.disagreements)) == ("de", 2)


def test_the_german_record_with_two_miscounts_is_german(shared):
    record = read((shared / "field/cases/german-two-miscounts.gcg").read_bytes())
    assert (record.game.rules.tiles.key, record.game.totals, len(record.disagreements)) == ("de", (42, 14), 2)


def test_a_name_is_cut_at_a_hundred_signs():
    assert read(HEAD.replace("Alena", "x" * 900_000)).game.players[1] == "x" * 100


def test_a_long_record_is_replayed_once_however_many_sets_are_tried(monkeypatch):
    judged = []
    judge = Referee.judge
    monkeypatch.setattr(Referee, "judge", lambda *arguments: judged.append(None) or judge(*arguments))
    text = HEAD + ">jo: 8H CAT +1 1\n>jo: -- -1 0\n>al: - +0 0\n" * 1000
    counts = []
    for lang in ("en", None):
        judged.clear()
        assert len(read(text, lang).disagreements) == 2000
        counts.append(len(judged))
    assert counts[1] < 2 * counts[0]


@pytest.mark.parametrize(
    ("name", "players", "totals", "misread_as"),
    [
        ("passed-out", ("Ann", "Ben"), (12, 29), None),
        ("same-nick", ("Ann", "Ben"), (10, 6), None),
        ("czech-cp1250-names", ("Jiří Čech", "Žofie"), (6, 0), None),
        ("export-rack-penalty", ("Ann", "Ben"), (0, 5), (10, 11)),
        ("export-second-seat-begins", ("Ann", "Ben"), (2, 44), (44, 2)),
        ("export-challenge-cost", ("Ann", "Ben"), (4, 6), (14, 6)),
        ("export-points-before-first-move", ("Ann", "Ben"), (10, 56), None),
    ],
)
def test_the_hard_cases_are_right(shared, name, players, totals, misread_as):
    """`misread_as` is what the real Quackle made of the file, and so tests the stand-in."""
    data = (shared / "hard" / "cases" / f"{name}.gcg").read_bytes()
    record = read(data)
    assert (record.game.players, record.game.totals) == (players, totals)
    # In that file Ann still holds an X after Ben has laid the only one.
    assert [each.code for each in record.warnings] == ["record_impossible_rack"] * (name == "passed-out")
    assert_read_rightly(record.game)
    if misread_as:
        assert tuple(quackle.totals(data).values()) == misread_as
