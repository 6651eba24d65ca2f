"""Games as sheets and charts."""

from tilesight.exports.replay import printable_page
from tilesight.exports.sheets import (
    Cell,
    Result,
    csv_file,
    file_name,
    file_name_of,
    results_csv,
    score_sheet_csv,
)

__all__ = [
    "Cell",
    "Result",
    "csv_file",
    "file_name",
    "file_name_of",
    "printable_page",
    "results_csv",
    "score_sheet_csv",
]
