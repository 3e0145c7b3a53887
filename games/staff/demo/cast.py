"""The demo's players. Every name says that it is one, and a built-in strategy makes every move."""

import secrets
from datetime import datetime

from accounts.lookalikes import skeleton
from accounts.models import Player, User
from games.staff.permissions import staff_group

LOGIN = "demo"
PEOPLE = [
    f"{name} (demo)"
    for name in ("Heron", "Otter", "Lynx", "Wren", "Badger", "Marten", "Puffin", "Ibex", "Newt", "Stoat")
]
AGENTS = [f"{name} (demo)" for name in ("Abacus", "Sextant", "Compass", "Gimbal", "Vernier", "Gnomon")]
BOOSTER, PASSER = "Magpie (demo)", "Dodo (demo)"


def exists() -> bool:
    """By kind and not by name, since staff can rename players."""
    return Player.objects.filter(kind=Player.Kind.AGENT).exists()


def create(joined: datetime) -> None:
    for name in (*PEOPLE, BOOSTER, PASSER, *AGENTS):
        is_agent = name in AGENTS
        Player.objects.create(
            name=name,
            name_key=skeleton(name),
            kind=Player.Kind.AGENT if is_agent else Player.Kind.PERSON,
            created_at=joined,
            seen_at=joined,
            signed_up_at=None if is_agent else joined,
        )


def player(name: str) -> Player:
    return Player.objects.get(name_key=skeleton(name))


def new_staff_password() -> str:
    """Only a password's hash is kept, so each start sets a new one."""
    password = secrets.token_urlsafe(9)
    user, _ = User.objects.update_or_create(username=LOGIN, defaults={"is_staff": True, "is_active": True})
    user.set_password(password)
    user.save()
    user.groups.add(staff_group())
    return password
