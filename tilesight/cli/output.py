"""Where a command's answers go."""

import json
from collections.abc import Iterator, Sequence
from typing import TypeVar

from engine.steps import Steps, finish
from tilesight.cli.printing import Answer

__all__ = ["Answer", "Output"]

Item = TypeVar("Item")


class Output:
    """One JSON line for each input, or a report for people. Counts the refusals."""

    def __init__(self, as_json: bool) -> None:
        self.refusals = 0
        self.report = None
        if not as_json:
            from tilesight.cli.report import Report

            self.report = Report()

    def track(self, items: Sequence[Item]) -> Iterator[Item]:
        return self.report.track(items) if self.report else iter(items)

    def work(self, steps: Steps[Item], description: str) -> Item:
        return self.report.work(steps, description) if self.report else finish(steps)

    def answer(self, name: str, answer: Answer) -> None:
        self.refusals += "error" in answer
        if self.report is None:
            print(json.dumps(answer, ensure_ascii=False), flush=True)
        elif "error" in answer:
            self.report.line(f"{name}: {answer['error']}", "red")
        elif "moves" in answer:
            self.report.turn(name, answer)
        elif "rows" in answer:
            self.report.reading(name, answer)
        elif "tiles" in answer:
            self.report.rack(name, answer)
        else:
            for warning in answer.get("warnings", ()):
                self.report.line(f"{name}: {warning}", "yellow")
