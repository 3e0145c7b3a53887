"""Names for guests who haven't chosen one."""

import secrets

from accounts.lookalikes import skeleton
from accounts.models import Player

ADJECTIVES = """
    Amber Bold Brave Breezy Bright Brisk Calm Candid Cheery Clever Copper Coral Cosmic Curious Dapper Daring
    Deft Eager Fabled Fleet Gallant Gentle Golden Grand Hardy Hazel Indigo Jade Jaunty Jolly Keen Lively
    Lucky Lunar Mellow Merry Mighty Misty Nimble Noble Patient Plucky Polar Quick Quiet Rosy Scarlet Serene
    Silver Snowy Solar Spry Sunny Swift Velvet Witty
""".split()  # noqa: SIM905
ANIMALS = """
    Alpaca Badger Bison Condor Coyote Crane Cricket Dolphin Egret Elk Ermine Falcon Finch Firefly Fox Gazelle
    Gecko Hare Hedgehog Heron Ibex Ibis Jaguar Kestrel Kiwi Koala Lark Lemur Lynx Magpie Marlin Marten
    Meerkat Moose Narwhal Ocelot Orca Oriole Osprey Otter Owl Panda Pelican Penguin Plover Puffin Quail Raven
    Robin Seal Sparrow Stoat Tapir Toucan Walrus Wren
""".split()  # noqa: SIM905
_TRIES_PER_LENGTH = 8


def free_nickname() -> str:
    """Such as "Plucky Heron". A number follows only once the plain ones run short."""
    digits = 0
    while True:
        names = {skeleton(name): name for name in (_nickname(digits) for _ in range(_TRIES_PER_LENGTH))}
        taken = set(Player.objects.filter(name_key__in=names).values_list("name_key", flat=True))
        if free := [name for key, name in names.items() if key not in taken]:
            return free[0]
        digits += 1


def _nickname(digits: int) -> str:
    name = f"{secrets.choice(ADJECTIVES)} {secrets.choice(ANIMALS)}"
    return f"{name} {2 + secrets.randbelow(10**digits - 2)}" if digits else name
