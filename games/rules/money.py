"""Auction money is whole cents, and Polyzoa's is tokens. This turns them into text and back."""

import re

from games.rules.refusal import Refusal

Cents = int

_AMOUNT = re.compile(r"(?P<whole>[0-9]*|[1-9][0-9]{0,2}(?:,[0-9]{3})+)(?:\.(?P<cents>[0-9]{0,2}))?")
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
    text = typed.strip().removeprefix("$").removesuffix("$").strip()
    if not text:
        raise Refusal("bad_amount", "Type an amount, such as 250 or 99.50.")
    if len(text) > _LONGEST_AMOUNT:
        raise Refusal("bad_amount", "That is too long to be an amount.")
    if text[0] in "-−–(":
        raise Refusal("bad_amount", "A bid can't be negative. To sit this street out, pass.")
    if (match := _AMOUNT.fullmatch(text)) and text != ".":
        return int(match["whole"].replace(",", "") or 0) * 100 + int((match["cents"] or "").ljust(2, "0"))
    if re.fullmatch(r"[0-9][0-9., ]*", text):
        raise Refusal(
            "bad_amount",
            f"“{text}” could be read more than one way. Use a point and up to two digits for cents: 1250.50.",
        )
    raise Refusal("bad_amount", f"“{text}” isn't an amount. Type a number, such as 250 or 99.50.")


def brief(cents: int, signed: bool = False) -> str:
    """Exact, unless the amount is far beyond any lot's worth: then "$999.9M", rounded down."""
    if abs(cents) < LONG_AMOUNT:
        return dollars(cents, signed=signed)
    letter, unit = next((letter, unit) for letter, unit in UNITS if abs(cents) >= unit)
    sign = "−" if cents < 0 else "+" if signed else ""
    return f"{sign}${abs(cents) * 10 // unit / 10:g}{letter}"
