"""Questions, and how each window's board of them is chosen from public information alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations

from games.rules.hashing import digest
from games.rules.polyzoa.deck import CHARACTERS, COLORS, FRONT_BOOKS, WILD, Book, Cards, Side, unseen
from games.rules.tickets.odds import chance, hitters, lines
from games.rules.tickets.wording import ask

BOARD_SIZE = 4
SINGLE_CARD_QUESTIONS = 2
LONG_SHOT = 300

# A question before it is priced: any_of, at_least, within.
Form = tuple[tuple[Book, ...], int, int]

_SUBJECTS = (*((book,) for book in FRONT_BOOKS), *combinations(COLORS, 2), *combinations(CHARACTERS, 2))
_SPANS = ((1, 2), (1, 3), (1, 4), (2, 2), (2, 3), (2, 4))
_SINGLE_CARD: tuple[Form, ...] = tuple(
    (subject, 1, 1) for subject in (*_SUBJECTS, *((book, WILD) for book in (*COLORS, *CHARACTERS)))
)
_MULTI_CARD: tuple[Form, ...] = tuple((subject, *span) for subject in _SUBJECTS for span in _SPANS)


@dataclass(frozen=True, slots=True)
class Question:
    """Do `at_least` of the next `within` cards hit `any_of` these books?

    `yes` and `no` are what a stake of 100 wins, or None where there is no line.
    """

    any_of: tuple[Book, ...]
    at_least: int
    within: int
    yes: int | None
    no: int | None
    text: str

    def line(self, side: Side) -> int | None:
        return self.yes if side == "yes" else self.no


Board = tuple[Question, ...]


def price(form: Form, turned: Cards) -> Question:
    deck = unseen(turned)
    return _question(form, len(hitters(form[0]) & deck), len(deck))


def opening_chance(question: Question, side: Side, turned: Cards) -> Fraction:
    """A side's exact chance when the question is posted."""
    deck = unseen(turned)
    return chance(len(hitters(question.any_of) & deck), len(deck), question.at_least, question.within, side)


def post_board(table_id: str, turned: Cards, previous: Board = ()) -> Board:
    """Two single-card questions and two multi-card ones where the deck allows, new ones for choice."""
    dice = int(digest(table_id, "board", *turned), 16)
    stale = {(question.any_of, question.at_least, question.within) for question in previous}
    board: list[Question] = []
    effects: set[tuple[frozenset[str], int, int]] = set()
    deck = unseen(turned)
    for forms, size in (
        (_SINGLE_CARD, SINGLE_CARD_QUESTIONS),
        (_MULTI_CARD, BOARD_SIZE),
        (_SINGLE_CARD, BOARD_SIZE),
    ):
        for form in _draw(forms, dice, stale):
            if len(board) == size:
                break
            any_of, at_least, within = form
            hitting = hitters(any_of) & deck
            if within >= len(deck) or (hitting, at_least, within) in effects:
                continue
            question = _question(form, len(hitting), len(deck))
            if not (question.yes or question.no):
                continue
            if is_long_shot(question) and any(map(is_long_shot, board)):
                continue
            # Fewer than m hits in k cards is the same thing as at least k − m + 1 misses.
            effects |= {(hitting, at_least, within), (deck - hitting, within - at_least + 1, within)}
            board.append(question)
    return tuple(sorted(board, key=lambda question: question.within))


def is_long_shot(question: Question) -> bool:
    return max(question.yes or 0, question.no or 0) >= LONG_SHOT


def _draw(forms: tuple[Form, ...], dice: int, stale: set[Form]) -> Iterator[Form]:
    """Every form, in an order that the dice decide, with the stale ones last."""
    pool, put_off = list(forms), []
    while pool:
        dice, index = divmod(dice, len(pool))
        if (form := pool.pop(index)) in stale:
            put_off.append(form)
        else:
            yield form
    yield from put_off


@lru_cache(maxsize=2**15)
def _question(form: Form, hits: int, left: int) -> Question:
    any_of, at_least, within = form
    return Question(any_of, at_least, within, *lines(hits, left, at_least, within), ask(*form))
