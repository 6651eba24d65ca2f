"""`python start.py site DIR`: builds the phone app as a folder of static files."""

import argparse
import sys
from pathlib import Path

from tilesight.browser.building.fetching import BuildError, fetch_all
from tilesight.browser.building.site import build_site


def main() -> int:
    parser = argparse.ArgumentParser(prog="python start.py site", description=__doc__)
    job = parser.add_mutually_exclusive_group(required=True)
    job.add_argument("folder", type=Path, nargs="?", help="a new or empty folder, or an earlier site")
    job.add_argument(
        "--fetch", action="store_true", help="only fetch the packages, for a later build offline"
    )
    parser.add_argument(
        "--word-lists",
        nargs="*",
        metavar="LANGUAGE",
        help="the free lists to include besides English and German (default: all that are installed)",
    )
    arguments = parser.parse_args()
    try:
        if arguments.fetch:
            fetch_all()
            return 0
        first_download = build_site(arguments.folder, arguments.word_lists)
    except (BuildError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    print(f"The site is in {arguments.folder}.")
    print(f"A first visit downloads {first_download / 1e6:.1f} MB and a word list.")
    print("Publish the folder on any host that speaks HTTPS.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
