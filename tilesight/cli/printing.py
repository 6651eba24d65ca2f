"""What all the command line's output shares."""

from typing import Any

Answer = dict[str, Any]


def printable(text: str) -> str:
    """Names come from files, and must not steer the terminal."""
    return "".join(sign if sign.isprintable() else "?" for sign in text)
