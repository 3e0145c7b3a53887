"""What the records of Books and Tickets share: the proof, the deck, the breakers and the result."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass

from games.rules.polyzoa import proof as proofs
from games.rules.polyzoa.breakers import Limits, Stacks
from games.rules.polyzoa.deck import Card, Cards, possible_cards
from games.rules.polyzoa.table import WINDOWS, Ending, Table, close, end_review, new_table
from games.rules.records import FORMAT, Discrepancy, Many, Record, blaming, expect, read


@dataclass(frozen=True)
class _Proof:
    commitment: str
    secret: str
    entropy: Many[str]
    seed: str
    fingerprint: str


@dataclass(frozen=True)
class _Result:
    status: Ending
    stacks: Many[int]
    places: Many[int] | None


@dataclass(frozen=True)
class Heading:
    """The keys that a record of either game has, apart from its windows."""

    format: int
    game: str
    id: str
    seats: Many[str]
    proof: _Proof
    result: _Result
    limits: tuple[int, int] | None = None


def describe(game: str, table: Table, names: Sequence[str], windows: Iterable[Record]) -> Record:
    proof = table.proof
    if proof.secret is None:
        raise ValueError("A table has no record until it has ended and its secret is out.")
    return {
        "format": FORMAT,
        "game": game,
        "id": table.id,
        "seats": list(names),
        "proof": {
            "commitment": proof.commitment,
            "secret": proof.secret,
            "entropy": list(proof.entropy),
            "seed": proof.seed,
            "fingerprint": proof.fingerprint,
        },
        "limits": [table.limits.card, table.limits.table],
        **({} if table.sage is None else {"sage": table.sage}),
        "windows": [{**window, "card": card} for window, card in zip(windows, table.cards, strict=False)],
        "result": {
            "status": table.phase,
            "stacks": list(table.stacks),
            "places": None if table.places is None else list(table.places),
        },
    }


def restore_table(
    record: Record, standard: Limits, cards: Cards, gains: Sequence[Stacks], sage: int | None = None
) -> Table:
    """An ended table, from the cards of its windows and what each seat gained in each."""
    heading = read(Heading, record)
    status, history = heading.result.status, [heading.result.stacks]
    # A record gives only the last stacks, so work back from those.
    for gained in reversed(gains):
        history.insert(0, tuple(stack - gain for stack, gain in zip(history[0], gained, strict=True)))
    if len(set(history[0])) > 1:
        raise Discrepancy("result.stacks don't follow from the windows")
    if status == "finished":
        cards, history = (*cards, *possible_cards(cards)), [*history, history[-1]]
    limits = Limits(*heading.limits) if heading.limits else standard
    return Table(heading.id, proofs.Proof(**vars(heading.proof)), limits, sage, tuple(history), cards, status)


def read_heading(record: Record, game: str, seats: range) -> Heading:
    heading = read(Heading, record)
    expect("format", heading.format, FORMAT)
    expect("game", heading.game, game)
    if len(heading.seats) not in seats:
        raise Discrepancy(f"a table has {seats[0]} to {seats[-1]} seats, not {len(heading.seats)}")
    if heading.limits and min(heading.limits) < 0:
        raise Discrepancy("limits can't be negative")
    return heading


def check_proof(heading: Heading, standard: Limits, sage: int | None = None) -> Generator[str, None, Table]:
    """Check the hashes, and give the table as it started."""
    proof = heading.proof
    if not proofs.is_hex(proof.secret, 2 * proofs.SECRET_BYTES):
        raise Discrepancy(f"proof.secret isn't {proofs.SECRET_BYTES} bytes in hex")
    expect("proof.commitment", proof.commitment, proofs.commitment(heading.id, proof.secret))
    yield "The secret matches the commitment made before anyone sat down."
    expect("the number of entries in proof.entropy", len(proof.entropy), len(heading.seats))
    for seat, entropy in enumerate(proof.entropy):
        if entropy:
            with blaming(f"proof.entropy.{seat}"):
                proofs.check_entropy(entropy)
    expect("proof.seed", proof.seed, proofs.make_seed(proof.secret, proof.entropy))
    yield "The secret and every seat's entropy give the seed."
    expect("proof.fingerprint", proof.fingerprint, proofs.fingerprint(heading.id, proof.seed))
    yield "The seed matches the fingerprint shown before the first window."
    limits = Limits(*heading.limits) if heading.limits else standard
    return new_table(heading.id, proofs.publish(heading.id, proof.secret, proof.entropy), limits, sage)


def check_card(table: Table, window: int, card: Card, deck: Cards) -> None:
    """Check that the table got as far as this window, and that its card is the deck's."""
    if table.phase == "void":
        raise Discrepancy(f"a breaker tripped on card {window - 1}, but another window follows")
    if window > WINDOWS:
        raise Discrepancy(f"a table has at most {WINDOWS} windows")
    expect(f"window {window}'s card", card, deck[window - 1])


def check_result(heading: Heading, table: Table) -> Iterator[str]:
    """Check how the table ended, given its state after the last recorded window."""
    result = heading.result
    if table.phase != "void":
        if result.status == "void":
            raise Discrepancy("result.status is void, but no breaker tripped")
        if result.status == "finished" and len(table.cards) < WINDOWS:
            raise Discrepancy(f"a finished table has {WINDOWS} windows, not {len(table.cards)}")
        table = end_review(table) if result.status == "finished" else close(table)
    expect("result.status", result.status, table.phase)
    limits = f"{table.limits.card:,} a card and {table.limits.table:,} a table"
    if table.phase == "void":
        yield f"Card {table.window} tripped a breaker ({limits}), so the table is void."
    else:
        yield f"No breaker tripped ({limits})."
    expect("result.stacks", result.stacks, table.stacks)
    expect("result.places", result.places, table.places)
    yield (
        "The stacks and places are right." if table.places else "The stacks are right, and nobody is placed."
    )
