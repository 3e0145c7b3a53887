"""A grade for every question that a seat bought or passed over in Tickets, and for every cash-out."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from games.coach.grades import Assessment, Decision, Habit, grade_of
from games.rules.money import tokens
from games.rules.polyzoa.deck import SIDES, Cards, Side
from games.rules.tickets.board import Question, opening_chance
from games.rules.tickets.breakdown import explain, skill_by_window
from games.rules.tickets.odds import winnings
from games.rules.tickets.play import Round, Tickets
from games.rules.tickets.ticket import STAKES, Ticket

VERSION = 1
# The largest stake at an edge of 10%.
YARDSTICK = 50

HABITS = {
    "bad_line": Habit(
        "Buying bad lines", "Count the cards left that would win, and buy only when the line pays for more."
    ),
    "passed_edge": Habit("Passing over good lines", "Check both sides of every question before you deal."),
    "small_stake": Habit(
        "Staking too little", "When a line is in your favour, the largest stake earns most."
    ),
    "cash_out": Habit("Cashing out", "A cash-out pays 95% of what a ticket is worth, so let tickets ride."),
}


def assess(tickets: Tickets, seat: int) -> Assessment:
    return Assessment(grade_table(tickets, seat), round(sum(skill_by_window(tickets, seat))))


def grade_table(tickets: Tickets, seat: int) -> tuple[Decision, ...]:
    decisions: list[Decision] = []
    reserved = 0
    for round_ in tickets.rounds:
        turned = tickets.table.cards[: round_.window - 1]
        cashed, bought = _mine(round_.cashed, seat), _mine(round_.bought, seat)
        decisions += [judge_cash_out(ticket, turned) for ticket in cashed]
        reserved += _staked(bought) - _staked(cashed)
        free = tickets.table.history[len(turned)][seat] + sum(ticket.gain for ticket in cashed) - reserved
        decisions += _judge_board(round_, turned, bought, free)
        reserved -= _staked(_mine(round_.decided, seat))
    return tuple(decisions)


def expected_gain(question: Question, side: Side, stake: int, turned: Cards) -> Fraction:
    """What a ticket gains on average. Its side must have a line."""
    line = question.line(side)
    assert line is not None
    return opening_chance(question, side, turned) * (stake + winnings(stake, line)) - stake


def judge_question(
    question: Question, index: int, turned: Cards, choice: tuple[Side, int] | None, budget: int = STAKES[-1]
) -> Decision:
    """`choice` is a side and a stake, or None for a pass. Only stakes within `budget` could be better."""
    gains: dict[tuple[Side, int] | None, Fraction] = {None: Fraction(0)}
    for side in filter(question.line, SIDES):
        for stake in STAKES:
            if stake <= budget:
                gains[side, stake] = expected_gain(question, side, stake, turned)
    if choice:
        gains[choice] = expected_gain(question, *choice, turned)
    best = max(gains, key=gains.__getitem__)
    cost = round(gains[best] - gains[choice])
    sentence = (
        f"You bought {_ticket(choice)}, which {_on_average(gains[choice])}." if choice else "You passed."
    )
    habit = ""
    if best and grade_of(cost, YARDSTICK) != "best":
        sentence += f" Buying {_ticket(best)} {_on_average(gains[best])}."
        habit = "passed_edge" if not choice else "small_stake" if choice[0] == best[0] else "bad_line"
    elif grade_of(cost, YARDSTICK) != "best":
        sentence += " Passing was better."
        habit = "bad_line"
    elif not choice:
        sentence += " There was next to nothing to gain."
    if (shown := best or choice) and (odds := explain(question, shown[0], turned)):
        sentence += f" For {shown[0].upper()}: {odds.count}"
    return Decision(
        str(len(turned) + 1), question.text, "ticket", str(index), cost, YARDSTICK, sentence, habit
    )


def judge_cash_out(ticket: Ticket, turned: Cards) -> Decision:
    """`ticket` is as it was once it had been cashed out."""
    value, amount = ticket.value(turned), ticket.returned
    cost = round(value - amount)
    return Decision(
        step=str(len(turned) + 1),
        title=ticket.asks.text,
        kind="cash_out",
        subject=f"{ticket.window}-{ticket.question}",
        cost=cost,
        yardstick=YARDSTICK,
        sentence=f"You cashed out for {tokens(amount)}. Left to ride, it was worth {tokens(float(value))}.",
        habit="" if grade_of(cost, YARDSTICK) == "best" else "cash_out",
    )


def _judge_board(round_: Round, turned: Cards, bought: Sequence[Ticket], free: int) -> Iterator[Decision]:
    held = {ticket.question: (ticket.side, ticket.stake) for ticket in bought}
    for index, question in enumerate(round_.board):
        choice = held.get(index)
        yield judge_question(question, index, turned, choice, budget=free + (choice[1] if choice else 0))


def _mine(tickets: Sequence[Ticket], seat: int) -> list[Ticket]:
    return [ticket for ticket in tickets if ticket.seat == seat]


def _staked(tickets: Sequence[Ticket]) -> int:
    return sum(ticket.stake for ticket in tickets)


def _ticket(choice: tuple[Side, int]) -> str:
    return f"{choice[0].upper()} for {choice[1]}"


def _on_average(gain: Fraction) -> str:
    if not round(gain):
        return "breaks even on average"
    return f"{'gains' if gain > 0 else 'loses'} {tokens(float(abs(gain)))} on average"
