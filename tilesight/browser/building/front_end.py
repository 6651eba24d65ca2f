"""Streamlit's own front end, without the elements that our page never draws."""

import re

from tilesight.browser.building import Files
from tilesight.browser.building.fetching import wheel

LEFT_OUT = (
    *(
        "ArrowVegaLiteChart",
        "DeckGlJsonChart",
        "EChartsChart",
        "GraphVizChart",
        "MermaidChart",
        "PlotlyChart",
    ),
    *("Audio", "AudioInput", "Balloons", "CameraInput", "ChatInput", "ColorPicker", "DataFrame", "DateInput"),
    *("DateTimeInput", "Json", "Metric", "Snow", "StreamlitSyntaxHighlighter", "Table", "TimeInput", "Video"),
    "rehype-katex",
)
FONTS = ("SourceSansVF-Upright", "SourceSansVF-Italic", "SourceCodeVF-Upright", "MaterialSymbols")
_IMPORT = re.compile(rb"""(?:from|import)\s*\(?["`]\./([\w.-]+\.js)["`]""")


def front_end() -> Files:
    prefix = "streamlit/static/"
    static = {path.removeprefix(prefix): content for path, content in wheel("streamlit", prefix).items()}
    script, style = script_and_style(static["index.html"].decode())
    fonts = (path for path in static if path.removeprefix("static/media/").startswith(FONTS))
    kept, waiting = {"index.html", style, *fonts}, [script]
    while waiting:
        kept.add(path := waiting.pop())
        imported = (name.decode() for name in _IMPORT.findall(static[path]))
        waiting += {f"static/js/{name}" for name in imported if name.split(".")[0] not in LEFT_OUT} - kept
    return {path: static[path] for path in kept}


def script_and_style(page: str) -> tuple[str, str]:
    """The two files that Streamlit's own `index.html` loads."""
    script, style = (re.findall(rf'"\./(static/{kind}/index\.[^"]+)"', page)[0] for kind in ("js", "css"))
    return script, style
