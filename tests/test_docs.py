"""The manual's links lead somewhere, and its quick starts fit the page."""

import re

import pytest

from tests.serving import ROOT
from tilesight.i18n import LANGUAGES, catalogue

PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
QUICK_STARTS = sorted(set((ROOT / "docs").glob("*.md")) - {ROOT / "docs" / "development.md"})


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_to_a_file_and_its_heading(page):
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", page.read_text("utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert not broken


@pytest.mark.parametrize("page", QUICK_STARTS, ids=lambda page: page.name)
def test_a_quick_start_calls_the_buttons_as_the_page_does(page):
    buttons = re.findall(r"\*\*(.+?)\*\*", page.read_text("utf-8").split("\n## ")[-1])
    unknown = ([x for x in buttons if x not in catalogue(language).values()] for language in LANGUAGES)
    assert buttons
    assert not min(unknown, key=len)
