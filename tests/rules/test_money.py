import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.money import dollars, parse_dollars, tokens
from games.rules.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "cents"),
    [
        ("250", 250_00),
        ("$1,250.50", 1250_50),
        (" 99.5 ", 99_50),
        ("$ 250", 250_00),
        ("250$", 250_00),
        ("\N{NO-BREAK SPACE}250", 250_00),
        ("250.", 250_00),
        (".05", 5),
        ("99,50", 99_50),
        ("99,5", 99_50),
        ("1,25", 1_25),
        (",05", 5),
        ("250,", 250_00),
        ("1,250", 1250_00),
        ("1.250,50", 1250_50),
        ("1.250.000", 1_250_000_00),
        ("1 250", 1250_00),
        ("1\N{NARROW NO-BREAK SPACE}250,50 $", 1250_50),
        ("1’250.50", 1250_50),
        ("＄９９．５", 99_50),
        ("٩٩٫٥٠", 99_50),
        ("0", 0),
        ("0.29", 29),
        ("1,000,000,000", 1_000_000_000_00),
    ],
)
def test_amounts_as_people_type_them(typed, cents):
    assert parse_dollars(typed) == cents


@pytest.mark.parametrize(
    ("reason", "attempts"),
    [
        ("Type an amount", ["", "  ", "$"]),
        ("negative", ["-5", "$-5", "-$5", "−5", "(5)"]),
        ("more than one way", ["1.250", "0,250", "1.2.3", "1,250,50", "1.250.50", "1250,500", "12 50"]),
        ("isn't an amount", ["abc", ".", ",", "1e3", "NaN", "inf", "1_000", "5k", "€5", "²", "1\n2"]),
        ("too long", ["9" * 5000]),
    ],
)
def test_a_refusal_says_why(reason, attempts):
    for typed in attempts:
        with pytest.raises(Refusal, match=reason):
            parse_dollars(typed)


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 10**11))
def test_what_is_shown_can_be_typed_back(cents):
    assert parse_dollars(dollars(cents)) == cents


def test_signs():
    assert [dollars(cents, signed=True) for cents in (1250_50, 0, -3_00)] == ["+$1,250.50", "$0", "−$3"]


def test_tokens_are_rounded_before_they_get_a_sign():
    assert [tokens(amount, signed=True) for amount in (1250, -2.6, -0.4, 0.4)] == ["+1,250", "−3", "0", "0"]
    assert [tokens(amount) for amount in (1250, -3)] == ["1,250", "−3"]
