import secrets

from accounts.models import Player


def new_guest() -> Player:
    name = f"Guest {secrets.randbelow(10**6)}"
    return Player.objects.create(name=name, name_key=name)


def bot_player(name: str) -> Player:
    return Player.objects.get_or_create(kind=Player.Kind.BOT, name=name, name_key=f"bot:{name}")[0]
