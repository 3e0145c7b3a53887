"""Where puzzles and deals get their luck. It has no seed, so there is none to leak or to guess."""

from random import Random, SystemRandom

rng: Random = SystemRandom()
