"""The heading and the figures under "Skill or luck?" agree with the grades above them."""

import re
from random import Random

import pytest
from django.template.loader import render_to_string

from games.bots.auction import STRATEGIES
from games.bots.samples import sample_quotes
from games.coach.auction_review import assess, review
from games.rules.auction.bidding import PlaceBid
from games.rules.auction.game import deal_lot
from games.study.replay import Voice
from tests.support.offline import bid_out

PRAISE = "earned it|[Aa] sound|did well|gave up little|a little"
TOO_HIGH = "overpaid|too much"
TOO_LOW = "too low|bargain go|gave up little"
LOW_HABITS = {"open_peek", "open_flip", "missed_early_win", "river_underbid"}
HIGH_HABITS = {"early_overbid", "showed_card", "river_overbid"}


@pytest.fixture(scope="module")
def seats():
    """Each seat of 90 lots, played by the bots and by a player who bids anything."""
    rng, catalogue = Random(7), sample_quotes()

    def haphazard(view):
        return [PlaceBid(rng.choice([0, rng.randrange(view.high), rng.randrange(view.low, view.high)]))]

    players = [*STRATEGIES.values(), haphazard]
    lots = [bid_out(deal_lot(catalogue, size, rng), rng.choices(players, k=size)) for size in [2, 2, 3] * 30]
    return [(lot, seat, assess(lot, seat)) for lot in lots for seat in range(lot.seats)]


def heading(lot, coached):
    context = {"review": coached, "table": lot, "voice": Voice("You", "Your", "you", "your")}
    return " ".join(render_to_string("auction/replay/verdict.html", context).split())


def test_the_heading_never_disagrees_with_the_grades(seats):
    verdicts = set()
    for lot, seat, assessment in seats:
        coached, last = review(lot, seat, assessment), assessment.decisions[-1]
        said, grades = heading(lot, coached), {each.grade for each in assessment.decisions}
        verdicts.add(coached.verdict)
        if grades == {"best"}:
            assert not re.search(f"{TOO_HIGH}|{TOO_LOW}|weak spot", said)
        if grades - {"best", "good"}:
            assert not re.search(PRAISE, said)
        if re.search(TOO_HIGH, said):
            assert last.habit and last.habit not in LOW_HABITS
        if re.search(TOO_LOW, said):
            assert last.habit and last.habit not in HIGH_HABITS
    assert len(verdicts) >= 10


def test_skill_rests_on_the_worth_that_the_grade_gives(seats):
    quoted = 0
    for lot, seat, assessment in seats:
        last = assessment.decisions[-1]
        if lot.result.winner != seat:
            assert (assessment.skill, assessment.gift) == (0, 0)
        elif said := re.search(r"(?:That has|When that bid wins).*? about \$([\d,]+)", last.sentence):
            worth = lot.result.price + assessment.skill + assessment.gift
            assert int(said[1].replace(",", "")) * 100 == pytest.approx(worth, abs=51)
            quoted += 1
    assert quoted >= 20
