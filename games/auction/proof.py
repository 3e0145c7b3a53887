"""A lot's proof on the verify page."""

from games.rules.records import Record
from games.study.checking import Details, Findings, Proof, proofs


class LotProof(Proof):
    def details(self, record: Record) -> Details:
        return Details("auction/verify.html", record["proof"])

    def check_seed(self, record: Record, seed: str) -> Findings:
        return Findings(
            discrepancy="that id is an Auction lot's, and a lot has no seed. Check it by its id alone"
        )


proofs.register("auction", LotProof())
