from dataclasses import replace

import pytest

from engine import PRESETS, Rules, TileSet
from tilesight.i18n import LANGUAGES, Translator
from tilesight.i18n.rule_words import rulebook
from tilesight.store.choices import Choices

GERMAN, CZECH = TileSet.for_language("de"), TileSet.for_language("cs")


def test_a_table_gets_its_last_rules_again_and_another_table_does_not(store):
    rules = replace(Rules.for_language("de", preset="tournament"), clock_minutes=25)
    rules = replace(rules, tiles=GERMAN.with_values({"T": 3}))
    Choices(store, 1).remember("de", "tournament", rules)
    again, other = Choices(store, 1), Choices(store, 2)
    assert again.rules(again.tiles("de"), again.preset("de")) == rules
    assert (other.tiles("de"), other.preset("de")) == (None, "box")


def test_options_carry_over_to_another_language_but_its_tiles_and_labels_do_not(store):
    Choices(store, 0).remember("de", "box", replace(Rules.for_language("de"), challenge_cost=3))
    assert Choices(store, 0).rules(CZECH, "box") == replace(Rules.for_language("cs"), challenge_cost=3)
    assert Choices(store, 0).rules(CZECH, "strict").challenge_cost == 0


def test_the_classic_edition_is_not_offered_for_other_languages(store):
    Choices(store, 0).remember("de", "classic", Rules.for_language("de", preset="classic"))
    assert (Choices(store, 0).preset("de"), Choices(store, 0).preset("cs")) == ("classic", "box")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_preset_has_a_rules_page_of_its_own(language):
    pages = {
        str(rulebook(Rules.for_language("de", preset=preset), Translator(language))) for preset in PRESETS
    }
    assert len(pages) == len(PRESETS)


def test_the_rules_page_tells_only_of_the_options_in_force():
    box, tournament = (
        str(rulebook(Rules.for_language("en", preset=p), Translator())) for p in ("box", "tournament")
    )
    assert ("costs nothing" in box, "minute" in box) == (True, False)
    assert ("costs the challenger 10 points" in tournament, "30 min" in tournament) == (True, True)


@pytest.mark.parametrize("by_earlier_release", [False, True])
def test_the_classic_tiles_and_racks_go_with_their_preset(store, by_earlier_release):
    classic = Rules.for_language("de", preset="classic")
    classic = replace(classic, tiles=classic.tiles.with_values({"T": 3}))
    if by_earlier_release:
        kept = {"preset": "classic", "options": {}, "tiles": {"de": classic.tiles.to_dict()}}
        store.set_setting("choices-0", kept)
    else:
        Choices(store, 0).remember("de", "classic", classic)
    choices = Choices(store, 0)
    tiles = choices.tiles("de") or GERMAN
    assert (choices.rules(tiles, "box"), choices.rules(tiles, "classic")) == (
        Rules.for_tiles(GERMAN),
        classic,
    )


def test_an_option_that_a_preset_brings_can_be_switched_off_for_good(store):
    rules = replace(Rules.for_language("cs", preset="czech-competition"), move_seconds=0, swap_blanks=True)
    Choices(store, 0).remember("cs", "czech-competition", rules)
    assert Choices(store, 0).rules(CZECH, "czech-competition") == rules
