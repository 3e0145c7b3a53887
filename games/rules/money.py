"""Auction money is whole cents, and Polyzoa's is tokens. This turns them into text and back."""

import re

from games.rules.refusal import Refusal

Cents = int

# Thousands are set apart by one mark throughout, and cents by another: 1,250.50 or 1.250,50 or 1 250,50.
_AMOUNT = re.compile(
    r"""(?P<whole> \d* | (?!0)\d{1,3} (?P<mark>[,.'\s]) \d{3} (?:(?P=mark)\d{3})* )
        (?: (?!(?P=mark)) [.,] (?P<cents>\d{0,2}) )?""",
    re.VERBOSE,
)
# This is 1,250 dollars in much of the world, and a dollar and a quarter on this site's own pages.
_POINT_AND_THREE_DIGITS = re.compile(r"\d+\.\d{3}")
# The marks that Japanese, Chinese and Arabic keyboards type, and a phone's curly apostrophe.
_PLAIN_MARKS = str.maketrans("＄．，٫٬’", "$.,.,'")
_LONGEST_AMOUNT = 40
# From this many cents up, an amount is too long for a column or an axis.
LONG_AMOUNT = 100_000_00
UNITS = (("B", 1_000_000_000_00), ("M", 1_000_000_00), ("K", 1_000_00))


def dollars(amount: Cents, *, signed: bool = False) -> str:
    """`$1,250.50`, `$250` or `−$3`; with `signed`, a gain gets a plus."""
    whole, cents = divmod(abs(amount), 100)
    sign = "−" if amount < 0 else "+" if signed and amount else ""
    return f"{sign}${whole:,}.{cents:02}" if cents else f"{sign}${whole:,}"


def tokens(amount: float, *, signed: bool = False) -> str:
    """To the nearest token: `1,250` or `−3`; with `signed`, a gain gets a plus."""
    whole = round(amount)
    return f"{'−' if whole < 0 else '+' if signed and whole else ''}{abs(whole):,}"


def parse_dollars(typed: str) -> Cents:
    """Read an amount as a person types it, and refuse rather than guess."""
    text = typed.translate(_PLAIN_MARKS).strip().removeprefix("$").removesuffix("$").strip()
    if not text:
        raise Refusal("bad_amount", "Type an amount, such as 250 or 99.50.")
    if len(text) > _LONGEST_AMOUNT:
        raise Refusal("bad_amount", "That is too long to be an amount.")
    if text[0] in "-−–(":
        raise Refusal("bad_amount", "A bid can't be negative. To sit this street out, pass.")
    match = _AMOUNT.fullmatch(text)
    if match and (match["whole"] or match["cents"]) and not _POINT_AND_THREE_DIGITS.fullmatch(text):
        whole = re.sub(r"\D", "", match["whole"])
        return int(whole or 0) * 100 + int((match["cents"] or "").ljust(2, "0"))
    if re.fullmatch(r"\d[\d.,' ]*", text):
        raise Refusal(
            "bad_amount",
            f"“{text}” could be read more than one way. Type it like 1250.50 or 1250,50.",
        )
    raise Refusal("bad_amount", f"“{text}” isn't an amount. Type a number, such as 250 or 99.50.")


def brief(cents: int, signed: bool = False) -> str:
    """Exact, unless the amount is far beyond any lot's worth: then "$999.9M", rounded down."""
    if abs(cents) < LONG_AMOUNT:
        return dollars(cents, signed=signed)
    letter, unit = next((letter, unit) for letter, unit in UNITS if abs(cents) >= unit)
    sign = "−" if cents < 0 else "+" if signed else ""
    return f"{sign}${abs(cents) * 10 // unit / 10:g}{letter}"
