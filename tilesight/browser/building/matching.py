"""The part of networkx that pairs a round on the phone: a hundredth of the package, and of its loading."""

from tilesight.browser.building import Files

_KEPT = (
    *("exception.py", "algorithms/matching.py"),
    *("classes/coreviews.py", "classes/graph.py", "classes/reportviews.py"),
)
# In place of the files that import all the rest. The decorators only serve other kinds of graph.
_STAND_INS = {
    "__init__.py": """
from networkx.exception import *
from networkx.utils import not_implemented_for as _dispatchable
convert = None
def _clear_cache(graph): pass
from networkx.classes.graph import Graph
from networkx.algorithms.matching import max_weight_matching
""",
    "utils.py": "def not_implemented_for(*kinds, **options): return lambda function: function",
    "algorithms/__init__.py": "",
    "classes/__init__.py": "",
}


def matching_only(networkx: Files) -> Files:
    """From the files of its wheel."""
    kept = {path: networkx[f"networkx/{path}"] for path in _KEPT}
    stand_ins = {path: text.encode() for path, text in _STAND_INS.items()}
    return {f"networkx/{path}": content for path, content in (kept | stand_ins).items()}
