from games.client import BooksView, PlaceOrder

CONTRACTS = 5


def strategy(view: BooksView) -> list[PlaceOrder]:
    """Undercut the house on both sides of the two likeliest books. Only other players can fill these."""
    likeliest = sorted((book for book in view.books if book.open), key=lambda book: -book.hits)[:2]
    orders, free = [], view.free
    for book in likeliest:
        # One tick above what the house pays for each side, which is still under fair value.
        yes, no = 101 - book.no, 101 - book.yes
        if min(yes, no) >= 1 and (cost := (yes + no) * CONTRACTS) <= free:
            orders += [
                PlaceOrder(book.book, "yes", yes, CONTRACTS),
                PlaceOrder(book.book, "no", no, CONTRACTS),
            ]
            free -= cost
    return orders
