"""Whole games, played with no server."""

from random import Random

from games.offline.built_in import AUCTION
from games.offline.match import Match
from games.rules.game import DealtGame


def play_game(game, strategies, seed):
    return Match(game, game.rules.deal(len(strategies), Random(seed))).play_out(strategies)


def record_of(game, strategies, seed):
    return play_game(game, strategies, seed).record("abcdefgh"[: len(strategies)])


def bid_out(auction, strategies):
    """The lot, finished. A strategy's fault fails the test."""
    return Match(AUCTION, DealtGame(auction), strict=True).play_out(strategies).state
