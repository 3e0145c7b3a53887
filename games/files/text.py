"""A file's bytes as text, and the one way to clean what someone typed in a form or a cell."""

import re
import unicodedata

from games.files.problems import BadFile

# Invisible, but emoji and Persian need them.
JOINERS = "\u200c\u200d"
# Cleaning shortens text, as when it joins a letter to its accent, so what is typed may be this much longer.
_TYPED_PER_KEPT = 4
# Normalising takes time by the square of the marks on one letter. Unicode allows for 30 (UAX 15).
# Some modifier letters (Lm) turn into marks.
_PILE_OF_MARKS = re.compile("(?:M[nce]|Lm){31}")


class BadText(ValueError):
    """Its message finishes a sentence, such as "The name ..."."""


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


def clean_text(typed: str, longest: int, *, multiline: bool = False) -> str:
    """The text in its composed form, with single spaces and no invisible characters. Raises BadText.

    The length is checked before any work is done, and again afterwards, since composing can lengthen text.
    """
    if len(typed) <= longest * _TYPED_PER_KEPT:
        text = "\n".join(map(_one_line, typed.splitlines() if multiline else [typed])).strip()
        if len(text) <= longest:
            return text
    raise BadText(f"can have at most {longest:,} characters")


def _one_line(typed: str) -> str:
    line = " ".join(typed.split())
    if not line.isprintable():
        kept = (c for c in line if c in JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
        line = " ".join("".join(kept).split()).strip(JOINERS + " ")
    if not line.isascii() and _PILE_OF_MARKS.search("".join(map(unicodedata.category, line))):
        raise BadText("has too many accents on one letter")
    return unicodedata.normalize("NFC", line)


def excerpt(typed: str, longest: int) -> str:
    """The start of any text, on one line, to quote in a message."""
    line = " ".join(
        "".join(
            c for c in typed[: longest * _TYPED_PER_KEPT] if c.isprintable() or c.isspace() or c in JOINERS
        ).split()
    )
    return line if len(line) <= longest else line[: longest - 1] + "…"
