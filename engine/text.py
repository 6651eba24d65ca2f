"""Text from files that people saved on any system. Every format that we read is decoded here."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress

WESTERN = "Windows-1252"  # which covers ISO-8859-1
_CODE_PAGES = {"Windows-1250": ("cs", "hr", "hu", "pl", "ro", "sk", "sl"), "Windows-1251": ("bg", "ru", "uk")}
_WIDE = ("utf_16", "utf_32", "utf_16_le", "utf_16_be")
_ALIKE_IN_LATIN_PAGES = "ÁÂÄÇÉËÍÎÓÔÖÚÜÝß"
# Byte-order marks, zero-width signs, soft hyphens and the end-of-file sign of DOS; but no joiner of emoji.
_INVISIBLE = re.compile(
    "[\ufeff\u200b-\u200f\u2060\u00ad\x1a](?<!\u200d(?=[\u2600-\u2bff\U0001f000-\U0001faff]))"
)


def code_page(language: str) -> str:
    """What Windows saves in that language's countries, where it does not save Unicode."""
    return next((page for page, languages in _CODE_PAGES.items() if language in languages), WESTERN)


def encoding_of(data: bytes, page: str = WESTERN) -> str:
    """A form of Unicode, or else ``page``."""
    wide = data[:200].count(0) > len(data[:200]) // 4
    # Not left to the library, which takes one in fifty short texts in UTF-8 for the code page.
    if not wide:
        with suppress(UnicodeDecodeError):
            data.decode()
            return "utf_8"
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=[*_WIDE] if wide else ["utf_16", page], threshold=1).best()
    return match.encoding if match and is_unicode(match.encoding) else page


def is_unicode(encoding: str) -> bool:
    return encoding.startswith("utf")


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text, tidied. Without an ``encoding``, it is Unicode or Western."""
    return tidy(data.decode(encoding or encoding_of(data), errors="replace"))


def tidy(text: str) -> str:
    """In composed form, without invisible signs, and with ``\\n`` for every kind of line end."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n"))


def doubtful(words: Iterable[str], encoding: str, letters: Iterable[str] = ()) -> list[str]:
    """Those that may be in another code page, as they have a sign beyond the language's ``letters``."""
    known = "".join([*letters, _ALIKE_IN_LATIN_PAGES, "’"])
    foreign = re.compile(f"[^\\x00-\\x7f{re.escape(known + known.lower())}]")
    return [] if is_unicode(encoding) else [word for word in words if foreign.search(word)]
