"""The real photos in ../shared, which only ever measure."""

import json
from dataclasses import dataclass
from pathlib import Path

from engine import Board

PHOTOS = Path(__file__).parents[2] / "shared" / "photos"
HARD = PHOTOS.parent / "hard" / "photos"
UNTIDY = PHOTOS.parent / "untidy" / "photos"
RACKS = PHOTOS.parent / "racks"
ABSENT = f"The real photos are not in {PHOTOS}."


@dataclass(frozen=True)
class RealPhoto:
    path: Path
    language: str
    board: Board | None
    """None for a photo that should be refused."""
    kind: str = ""
    score: int = 0

    @property
    def name(self) -> str:
        return (
            self.path.stem
            if self.path.parent.name == "boards"
            else f"{self.path.parent.name}/{self.path.stem}"
        )


def real_boards(root: Path = PHOTOS) -> list[RealPhoto]:
    cases = map(json.loads, (root / "boards" / "truth.jsonl").read_text(encoding="utf-8").splitlines())
    return [
        RealPhoto(
            root / "boards" / case["photo"], case["lang"], case["rows"] and Board.from_rows(case["rows"])
        )
        for case in cases
    ]


def real_games(root: Path = PHOTOS) -> dict[str, list[RealPhoto]]:
    games = {}
    for path in sorted(root.glob("games/*/game.json")):
        game = json.loads(path.read_text(encoding="utf-8"))
        games[path.parent.name] = [
            RealPhoto(
                path.parent / t["photo"], game["lang"], Board.from_rows(t["rows"]), t["kind"], t["score"]
            )
            for t in game["turns"]
        ]
    return games


def real_racks() -> dict[Path, str]:
    """Each photo of an English rack, and its tiles."""
    cases = map(json.loads, (RACKS / "truth.jsonl").read_text(encoding="utf-8").splitlines())
    return {RACKS / case["photo"]: case["rack"] for case in cases}
