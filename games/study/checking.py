"""What the verify page shows for a record, or for an id and a seed."""

import shlex
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from games.rules.polyzoa.deck import Cards
from games.rules.polyzoa.proof import fingerprint, shuffle
from games.rules.records import Record
from games.rules.verify import verify

_SHELL = """\
id={id}
seed={seed}
H() {{ printf %s "$1" | sha256sum | cut -c1-64; }}
echo "fingerprint $(H "$id:$seed")"
for card in {{blue,green,yellow,red}}-{{lion,man,ox,eagle}} wild-{{1,2,3}}; do
  echo "$(H "$seed:$card") $card"
done | LC_ALL=C sort | cut -d' ' -f2"""


@dataclass(frozen=True, slots=True)
class Deal:
    """All that follows from a table's id and seed. `proof` is its record's, if there is one."""

    id: str
    seed: str
    proof: Record | None = None

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.id, self.seed)

    @property
    def deck(self) -> Cards:
        return shuffle(self.seed)

    @property
    def shell(self) -> str:
        # An uploaded record's id can be anything, and this text is pasted into a terminal.
        printable = "".join(char for char in self.id if char.isprintable())
        return _SHELL.format(id=shlex.quote(printable), seed=shlex.quote(self.seed))

    @property
    def for_the_browser(self) -> dict[str, Any]:
        return {"id": self.id, "seed": self.seed, "proof": self.proof, "deck": self.deck}


@dataclass(frozen=True, slots=True)
class Findings:
    passed: tuple[str, ...] = ()
    discrepancy: str | None = None
    record: Record | None = None
    deal: Deal | None = None


def check_file(data: bytes) -> Findings:
    report = verify(data)
    record = report.record
    if record is None or record["game"] == "auction":
        return Findings(report.passed, report.discrepancy, record)
    proof = {key: record["proof"][key] for key in ("commitment", "secret", "entropy", "fingerprint")}
    return Findings(report.passed, None, record, Deal(record["id"], record["proof"]["seed"], proof))


def check_seed(game_id: UUID, seed: str, record: Record | None) -> Findings:
    """`record` is this site's own, if the visitor may see one. Without it there is nothing to compare."""
    deal = Deal(str(game_id), seed)
    if record is None:
        return Findings(deal=deal)
    if record["game"] == "auction":
        return Findings(
            discrepancy="that id is an Auction lot's, and a lot has no seed. Check it by its id alone"
        )
    if deal.fingerprint != record["proof"]["fingerprint"]:
        return Findings(discrepancy="this seed doesn't give the fingerprint that the table published")
    passed = ("The seed gives the fingerprint that the table published.",)
    dealt = tuple(window["card"] for window in record["windows"])
    if dealt != deal.deck[: len(dealt)]:
        return Findings(passed, "the table's cards didn't come in the order that the seed gives")
    return Findings((*passed, "The table's cards came in the order that the seed gives."), deal=deal)
