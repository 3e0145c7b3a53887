"""The sentence that tells a beginner what an Auction bid did, and the habit that it shows."""

from dataclasses import dataclass

from games.coach.forecast import Outlook
from games.coach.grades import Habit
from games.rules.auction.bidding import LAST_STREET, STREET_NAMES
from games.rules.money import Cents, dollars

# A chance below this is not worth a mention.
SLIM = 0.02

HABITS = {
    "open_peek": Habit(
        "Leaving the Peek open",
        "A rival who bids 1.5 times your bid wins at once. Bid about three quarters of the lot's worth.",
    ),
    "open_flip": Habit(
        "Leaving the Flip open",
        "A rival who bids 1.2 times your bid wins at once. Bid about 85% of the lot's worth.",
    ),
    "early_overbid": Habit(
        "Paying too much to win early",
        "An early win has to clear rivals by a wide gap. Usually the River gets you the lot for less.",
    ),
    "missed_early_win": Habit(
        "Missing cheap early wins", "When your card is good and rivals bid low, jump and take the lot."
    ),
    "showed_card": Habit(
        "Showing your card",
        "A high early bid warns a rival that the lot is good. Bid only enough to stay in until the River.",
    ),
    "river_overbid": Habit(
        "Overbidding on the River",
        "You win most often when rivals hold poor cards. Bid below what the lot is worth in that case.",
    ),
    "river_underbid": Habit(
        "Letting bargains go", "With a good card, bid enough on the River to win more often than not."
    ),
    "ignored_rivals": Habit(
        "Ignoring rivals' bids",
        "Earlier bids hint at rivals' cards. Bid more on the River after high ones, and less after low ones.",
    ),
}


@dataclass(frozen=True, slots=True)
class Comparison:
    """The bid `made` beside the `better` one. Estimates are said to the nearest `step` cents."""

    street: int
    bid: Cents
    made: Outlook
    best: Cents
    better: Outlook
    best_range: tuple[Cents, Cents]
    is_best: bool
    ignored_rivals: bool
    step: Cents
    # Whether even the best bid earns next to nothing.
    is_thin: bool

    def about(self, amount: float) -> str:
        return dollars(self.step * round(amount / self.step))


def advise(choice: Comparison) -> tuple[str, str]:
    """The sentence, and the habit's key, which is "" for a bid as good as any."""
    opening = f"You bid {dollars(choice.bid)}." if choice.bid else "You passed."
    if choice.is_best:
        return f"{opening} {_praise(choice)}", ""
    reason, habit = _on_the_river(choice) if choice.street == LAST_STREET else _before_the_river(choice)
    return f"{opening} {reason}", habit


def assumption(masters: int, plain: int) -> str:
    if not plain:
        return (
            "Assumes that your rival plays like Master."
            if masters == 1
            else "Assumes that your rivals play like Master."
        )
    if masters:
        return (
            f"Assumes that {masters} of your rivals played like Master, and that the rest bid by their cards."
        )
    return (
        "Assumes that your rival bids by their card."
        if plain == 1
        else "Assumes that your rivals bid by their cards."
    )


def _praise(choice: Comparison) -> str:
    low, high = choice.best_range
    if not low <= choice.bid <= high or low == high:
        return "No other bid does noticeably better."
    if low == 0 and (choice.is_thin or choice.street == LAST_STREET):
        return f"There was little to gain with this card, so any bid up to {dollars(high)} does as well."
    if low == 0:
        return f"Your bid was unlikely to decide the lot yet, so any bid up to {dollars(high)} does as well."
    span = f"Anything from {dollars(low)} to {dollars(high)}"
    if choice.street == LAST_STREET:
        return f"{span} gives the best balance of winning often and paying little."
    if choice.made.win > 0.5:
        return f"{span} is likely to take the lot now, for less than it is worth."
    return f"{span} keeps you in the lot, and does about as well as any other bid."


def _before_the_river(choice: Comparison) -> tuple[str, str]:
    made, better, (low, high) = choice.made, choice.better, choice.best_range
    if choice.bid < choice.best:
        if better.win - made.win < max(made.lose - better.lose, SLIM):
            reason = f"Anything under {dollars(low)} lets a rival take it now for less than it is worth."
            if better.win > 0.1 or made.lose < 0.5:
                reason = (
                    f"That gives a rival {_chance(made.lose)} to take it now, cheaply. "
                    f"The best bids were {_span(low, high)}."
                )
            return reason, f"open_{STREET_NAMES[choice.street].lower()}"
        return _better_bid(choice, "take it now"), "missed_early_win"
    if made.win < SLIM and made.win <= better.win:
        return (
            f"That tells your rival that your card is good, so they bid more on the River. "
            f"A bid of {dollars(choice.best)} keeps you in just as well.",
            "showed_card",
        )
    return (
        f"That has {_chance(made.win)} to win now, and the lot is then worth about "
        f"{choice.about(made.worth_if_won)}. {_lower_bids(choice)}",
        "early_overbid",
    )


def _on_the_river(choice: Comparison) -> tuple[str, str]:
    if choice.bid < choice.best:
        hint = "Your rivals' earlier bids were high, so this lot took more to win. "
        reason, habit = _better_bid(choice, "win"), "river_underbid"
    else:
        hint = "Your rivals' earlier bids pointed to a lower price. "
        worth = choice.about(choice.made.worth_if_won)
        if choice.made.worth_if_won < choice.bid - choice.step:
            reason = f"When that bid wins, the lot is worth only about {worth}, so it loses money."
        else:
            reason = f"When that bid wins, the lot is worth about {worth}, which leaves too little profit."
        reason, habit = f"{reason} {_lower_bids(choice)}", "river_overbid"
    return (hint + reason, "ignored_rivals") if choice.ignored_rivals else (reason, habit)


def _better_bid(choice: Comparison, goal: str) -> str:
    better = choice.better
    return (
        f"A bid of {dollars(choice.best)} has {_chance(better.win)} to {goal}, "
        f"and the lot is then worth about {choice.about(better.worth_if_won)}."
    )


def _lower_bids(choice: Comparison) -> str:
    low, high = choice.best_range
    if not high:
        return "Passing was best."
    return f"The best bids were {_span(low, high)}." if low else f"It was best to stop at {dollars(high)}."


def _span(low: Cents, high: Cents) -> str:
    return f"{dollars(low)} to {dollars(high)}" if low < high else f"around {dollars(low)}"


def _chance(share: float) -> str:
    percent = max(1, min(round(100 * share), 99))
    if percent == 99:
        return "every chance"
    return f"{'an' if percent in (8, 11, 18) or 80 <= percent < 90 else 'a'} {percent}% chance"
