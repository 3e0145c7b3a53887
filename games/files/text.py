"""A file's bytes as text, and a typed value without its invisible characters."""

import unicodedata

from games.files.problems import BadFile

# Invisible, but emoji and Persian need them.
_JOINERS = "\u200c\u200d"


def decode(content: bytes) -> str:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise BadFile(
            f"line {line} is not UTF-8 text. Save the file again as UTF-8: in a spreadsheet, as “CSV UTF-8”."
        ) from None
    if not text.strip():
        raise BadFile("it is empty.")
    return text


def tidy(text: str) -> str:
    """One line, with single spaces and no invisible characters."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    if line.isprintable():
        return line
    kept = (c for c in line if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(kept).split()).strip(_JOINERS + " ")
