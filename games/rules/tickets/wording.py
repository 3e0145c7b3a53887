"""Questions in plain English."""

from games.rules.polyzoa.deck import COLORS, WILD, Book

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_IRREGULAR = {"man": "men", "ox": "oxen"}


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def one(any_of: tuple[Book, ...]) -> str:
    """What a single card that hits is: "a lion or an ox", "blue or a Wild"."""
    return " or ".join(book if book in COLORS else _with_article(book) for book in any_of)


def many(any_of: tuple[Book, ...]) -> str:
    """What several cards that hit are: "lions or oxen", "blue or Wilds"."""
    return " or ".join(book if book in COLORS else _plural(book) for book in any_of)


def ask(any_of: tuple[Book, ...], at_least: int, within: int) -> str:
    if within == 1:
        return f"Is the next card {one(any_of)}?"
    if at_least == within:
        return f"Are the next {within} {'both' if within == 2 else 'all'} {many(any_of)}?"
    if at_least == 1:
        subject = " or ".join(map(_with_article, any_of))
    else:
        subject = f"at least {number(at_least)} {' or '.join(map(_plural, any_of))}"
    return f"{subject[0].upper()}{subject[1:]} in the next {within}?"


def _noun(book: Book) -> str:
    return "Wild" if book == WILD else book.replace("-", " ")


def _with_article(book: Book) -> str:
    article = "the" if "-" in book else "an" if book[0] in "aeiou" else "a"
    return f"{article} {_noun(book)}"


def _plural(book: Book) -> str:
    return _with_article(book) if "-" in book else _IRREGULAR.get(book, f"{_noun(book)}s")
