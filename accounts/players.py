"""Making, naming and locking players."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import TextField, Value
from django.db.models.functions import Concat
from django.utils import timezone

from accounts.access import guest_signed_up, player_renamed
from accounts.enrolment import enrolment_of
from accounts.lookalikes import readings, skeleton
from accounts.models import Player, User
from accounts.names import bars_against, clean_name, keeps_name, key_of, name_taken, numbered
from accounts.nicknames import free_nickname


def new_guest(name: str | None = None, *, scope: str | None = None) -> Player:
    """A guest under `name`, or under a nickname. Raises ValidationError if the name can't be had."""
    return _named(Player(), name, scope)


def bot_player(name: str) -> Player:
    """The one Player of the built-in bot with this name."""
    # No skeleton has a colon, so no person can hold this key.
    defaults = {"kind": Player.Kind.BOT, "name": name}
    return Player.objects.get_or_create(name_key=f"bot:{name}", defaults=defaults)[0]


def rename(player: Player, name: str, *, scope: str | None = None) -> None:
    """Raises ValidationError, and leaves the player as it was, if the name can't be had.

    A guest's name may have a `scope`, and by default keeps its enrolment's or its own. See `accounts.names`.
    """
    if player.kind == Player.Kind.BOT or player.anonymised_at:
        raise ValidationError("Bots and deleted players keep their names.", code="name_fixed")
    if not player.is_guest:
        scope = ""
    elif scope is None:
        scope = (enrolment_of(player) or player).name_scope
    name = clean_name(name, player, scope=scope)
    key = key_of(skeleton(name), scope)
    if key != player.name_key and keeps_name(player, name, scope):
        key = player.name_key
    before = player.name, player.name_key
    is_news = player.pk and not Player.objects.filter(pk=player.pk, name=name).exists()
    player.name, player.name_key = name, key
    try:
        with transaction.atomic():
            player.save(update_fields=["name", "name_key"] if player.pk else None)
    except IntegrityError:
        player.name, player.name_key = before
        if not Player.objects.filter(name_key=key).exists():
            raise
        # Someone took the name between the check and the write.
        raise name_taken(name, name, scope) from None
    if is_news:
        transaction.on_commit(partial(player_renamed.send, Player, player=player))


def tell_apart(player: Player, others: Iterable[Player]) -> None:
    """Two people who meet may have one name, if it is a scoped nickname. That one gets a number after it."""
    others = [other for other in others if other != player]
    in_use = {skeleton(each.name) for each in (player, *others)}
    alike = readings(player.name)
    twins = [other for other in others if skeleton(other.name) in alike]
    giving_way = [twin for twin in twins if twin.name_scope]
    # A student's nickname is known to a whole course, so it changes only if the other name can't.
    twins_can_give_way = giving_way == twins and not any(map(enrolment_of, twins))
    if twins and player.name_scope and not (twins_can_give_way and enrolment_of(player)):
        giving_way = [player]
    for guest in giving_way:
        for name in (name for name in numbered(guest.name) if skeleton(name) not in in_use):
            with suppress(ValidationError):
                rename(guest, name)
                in_use.add(skeleton(name))
                break


@transaction.atomic
def rename_as_staff(player: Player, name: str) -> None:
    """The player, or an agent's owner, is told. Only staff can give the old name back."""
    old = Player.objects.get(pk=player.pk)
    bars_against(name, player).delete()
    rename(player, name)
    if player.name_key != old.name_key:
        player.barred_names.create(name=old.name, name_key=skeleton(old.name))
    whose, told = ("your agent's", player.owner.player) if player.owner else ("your", player)
    line = f"The site's staff changed {whose} name from “{old.name}” to “{player.name}”.\n"
    Player.objects.filter(pk=told.pk).update(notice=Concat("notice", Value(line), output_field=TextField()))


@transaction.atomic
def register(user: User, name: str, guest: Player | None = None) -> Player:
    """Give a new user a player. A guest keeps the one they have, with its seats and history."""
    unclaimed = Player.objects.select_for_update(no_key=True).filter(user=None, signed_up_at=None)
    player = (unclaimed.filter(pk=guest.pk).first() if guest else None) or Player()
    rename(player, name, scope="")
    player.user, player.signed_up_at = user, timezone.now()
    player.save(update_fields=["user", "signed_up_at"])
    if guest:
        guest_signed_up.send(Player, player=player)
    return player


def register_by_username(user: User) -> Player:
    """For a user made outside the sign-up page, whose username may not do as a public name."""
    player = Player(user=user, signed_up_at=timezone.now())
    try:
        return _named(player, None if "@" in user.username else user.username)
    except ValidationError:
        return _named(player, None)


def lock_player(player: Player) -> None:
    """Makes one player's requests take turns. A reveal locks its room first, so lock no room after this."""
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)


@transaction.atomic(savepoint=False)
def note_seen(*player_ids: int) -> None:
    """Passes over a locked row: waiting for it while holding others could deadlock with a reveal."""
    free = Player.objects.filter(pk__in=player_ids).select_for_update(no_key=True, skip_locked=True)
    Player.objects.filter(pk__in=free).update(seen_at=timezone.now())


def _named(player: Player, name: str | None, scope: str | None = None) -> Player:
    while True:
        try:
            rename(player, free_nickname() if name is None else name, scope=scope)
        except ValidationError as error:
            if name is not None or error.code != "name_taken":
                raise
        else:
            return player
