"""Sources of strategy files."""

from textwrap import indent

IMPORTS = "import os, random, sys\nfrom games.client import PlaceBid\n"


def entry(move="pass", *, on_load="", share=0.55):
    """An Auction entry that does `move`, and then bids a share of the top of the range."""
    body = indent(f"{move}\nreturn [PlaceBid(round(view.high * {share}))]", "    ")
    return f"{IMPORTS}{on_load}\ndef strategy(view):\n{body}\n"


def by_name(result):
    return {line["name"]: line for line in result["standings"]}


def faults(line):
    return {each["fault"]: each["turns"] for each in line["faults"]}
