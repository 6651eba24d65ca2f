"""What stands between a screen and its user: axe-core's findings, small controls, and sideways scrolling."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

THUMB_PX = 44
STANDARDS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
# A board has 15 squares across a phone. Each can be reached through the enlarged strip and picker too.
OPTIONS = {"runOnly": STANDARDS, "resultTypes": ["violations"], "rules": {"target-size": {"enabled": False}}}
SMALL_CONTROLS = """(least) => [...document.querySelectorAll(
        "button, a[href], summary, select, textarea, input, [role=tab], [role=option], [role=menuitem]")]
    .filter((control) => !control.closest(".ts-board, [hidden], [type=file]"))
    .map((control) => control.closest("label, [data-testid=stSlider]") ?? control)
    .filter((control) => control.checkVisibility({ visibilityProperty: true }))
    .map((control) => [control, control.getBoundingClientRect()])
    .filter(([, box]) => Math.min(box.width, box.height) < least - 0.5)
    .map(([control, box]) => `${box.width} x ${box.height} px: ${control.outerHTML.slice(0, 200)}`)"""
TOO_WIDE = "(main) => main.scrollWidth > main.clientWidth"
LEGIBILITY = Path(__file__).with_name("legibility.js").read_text(encoding="utf-8")
NARROW = {"width": 180, "height": 370}


def illegible(page):
    found = page.evaluate(f"() => {{ {LEGIBILITY}; return illegible(); }}")
    return found + ["it scrolls sideways"] * page.get_by_test_id("stMain").evaluate(TOO_WIDE)


def faults_at_double_type(page, *, zoomed=False):
    """A phone doubles its type by doubling the root's, or by a zoom that leaves the page half its pixels."""
    size = page.viewport_size
    if zoomed:
        page.set_viewport_size(NARROW)
    else:
        page.evaluate("document.documentElement.style.setProperty('--ts-type', 2)")
    try:
        return [f"at 200%, {fault}" for fault in illegible(page)]
    finally:
        page.set_viewport_size(size)
        page.evaluate("document.documentElement.style.removeProperty('--ts-type')")


def faults(page):
    """A line for each fault of the screen as it is now."""
    found = [
        f"{violation['id']}: {node['html'][:200]} {node['failureSummary']}"
        for violation in Axe().run(page, options=OPTIONS).response["violations"]
        for node in violation["nodes"]
    ]
    found += page.evaluate(SMALL_CONTROLS, THUMB_PX)
    return found + ["it scrolls sideways"] * page.get_by_test_id("stMain").evaluate(TOO_WIDE)
