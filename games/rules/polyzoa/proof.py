"""The hashes that show that the house neither chose the deck nor changed it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from games.rules.hashing import digest
from games.rules.polyzoa.deck import NAMES, Cards, face
from games.rules.refusal import Refusal

SECRET_BYTES = 32
ENTROPY_DIGITS = 32
LONGEST_LOCK_DELAY_MS = 2000


@dataclass(frozen=True, slots=True)
class SendEntropy:
    """Add my 32 random hex digits to the shuffle. Send it before the start, having seen the commitment."""

    entropy: str
    type: Literal["entropy"] = "entropy"


@dataclass(frozen=True, slots=True)
class Proof:
    """`entropy` has one entry a seat, empty if none came.

    `fingerprint` is empty until the table starts. `seed` and `secret` are None until it ends.
    """

    commitment: str
    entropy: tuple[str, ...]
    fingerprint: str
    seed: str | None = None
    secret: str | None = None


def is_hex(text: str, digits: int) -> bool:
    return len(text) == digits and re.fullmatch("[0-9a-fA-F]+", text) is not None


def check_entropy(entropy: str) -> None:
    if not is_hex(entropy, ENTROPY_DIGITS):
        raise Refusal("bad_entropy", f"Entropy is exactly {ENTROPY_DIGITS} hex digits.")


def commitment(table_id: str, secret: str) -> str:
    return digest("commit", table_id, secret)


def make_seed(secret: str, entropy: Sequence[str]) -> str:
    return digest(secret, *entropy)


def fingerprint(table_id: str, seed: str) -> str:
    return digest(table_id, seed)


def publish(table_id: str, secret: str, entropy: Sequence[str]) -> Proof:
    """The part of the proof that is public while the table runs."""
    seed = make_seed(secret, entropy)
    return Proof(commitment(table_id, secret), tuple(entropy), fingerprint(table_id, seed))


def reveal(proof: Proof, secret: str) -> Proof:
    return Proof(proof.commitment, proof.entropy, proof.fingerprint, make_seed(secret, proof.entropy), secret)


def shuffle(seed: str) -> Cards:
    """The deck, first card first."""
    return tuple(face(name) for name in sorted(NAMES, key=lambda name: digest(seed, name)))


def lock_delay_ms(seed: str, window: int) -> int:
    return int(digest(seed, "lock", window)[:8], 16) % (LONGEST_LOCK_DELAY_MS + 1)
