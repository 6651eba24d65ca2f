"""Whether Macondo and Quackle would make of a record what we do."""

import re

from engine import gcg
from engine.racks import impossible_racks
from tests.engine import macondo, quackle


def assert_read_rightly(game):
    """Macondo gets the game's totals from its record; Quackle too, or else by the warning from its own."""
    export, for_quackle = gcg.dumps(game), gcg.dumps(game, for_quackle=True)
    codes = {warning.code for warning in export.warnings}
    beginner, other = re.findall(r"(?m)^#player\d (\S+)", export.data.decode())
    by_nick = {beginner: game.totals[game.first], other: game.totals[1 - game.first]}
    assert macondo.check(export.data, game.rules.tiles) == by_nick
    assert (quackle.totals(export.data) == by_nick) == ("gcg_penalties" not in codes)
    assert quackle.totals(for_quackle.data) == by_nick
    assert {warning.code for warning in for_quackle.warnings} == codes - {"gcg_penalties", "gcg_surplus"}
    again = gcg.loads(for_quackle.data)
    assert (again.game, again.disagreements) == (game, ())
    assert [each.code for each in again.warnings] == ["record_impossible_rack"] * bool(impossible_racks(game))
