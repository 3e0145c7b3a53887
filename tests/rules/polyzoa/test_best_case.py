from random import Random

from games.rules.books.clearing import clear
from games.rules.books.house import quotes
from games.rules.books.orders import Order
from games.rules.books.view import best_case
from games.rules.polyzoa.deck import NAMES, face, possible_cards


def test_the_best_case_is_what_a_real_clearing_would_pay_on_the_best_card():
    rng = Random(1)
    for _ in range(300):
        turned = tuple(map(face, rng.sample(NAMES, rng.randrange(16))))
        books, orders = list(quotes(turned)), []
        for book in rng.sample(books, min(4, len(books))):
            yes = rng.randint(1, 98)
            prices = rng.sample([("yes", yes), ("no", rng.randint(1, 99 - yes))], rng.randint(1, 2))
            orders += [Order(0, book, side, price, rng.randint(1, 45)) for side, price in prices]
        fills = clear(orders, turned, seats=1).fills
        paid = max(sum(fill.gain(card) for fill in fills) for card in possible_cards(turned))
        assert best_case(orders, turned) == paid
