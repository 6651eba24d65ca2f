"""The oldest browsers that can show the page, on either host, and how an older one is recognised."""

from tilesight.i18n import Translator

# By MDN's names. tests/page/test_browsers.py holds our scripts, our styles and Streamlit's to these.
OLDEST = {"safari_ios": 17, "chrome_android": 112, "firefox_android": 121, "samsunginternet_android": 23}
# What the versions before them lack: its name in MDN's data, and an expression that is true with it.
PROBES = {
    "javascript.builtins.RegExp.unicodeSets": 'RegExp("", "v")',
    "css.selectors.has": 'CSS.supports("selector(:has(a))")',
}
# An expression in the oldest JavaScript, so that any browser can judge itself.
IS_RECENT = f"(function () {{ try {{ return {' && '.join(PROBES.values())}; }} catch (lack) {{}} }})()"
# Must run before Streamlit's script, which calls this method of iOS 18.4 and Chrome 122 while it loads.
FILL_GAPS = (
    "(function (iterators) { iterators.toArray || Object.defineProperty(iterators, 'toArray', "
    "{ value: function () { return Array.from(this); }, configurable: true, writable: true }); })"
    "(Object.getPrototypeOf(Object.getPrototypeOf([].keys())));"
)


def too_old(t: Translator) -> str:
    return t("shell.too_old", **OLDEST)
