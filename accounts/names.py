"""Which names may be taken. None may pass for another player, a built-in bot or the site's staff.

A guest's nickname may have a scope, such as one class. It then need differ only from the others in that
scope, and from the names of the people whom the guest plays beside.
"""

import re
import unicodedata
from collections.abc import Callable

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet

from accounts.lookalikes import is_web_address, mixes_alphabets, readings, skeleton, visible
from accounts.models import LONGEST_NAME, BarredName, Player

BOT_NAMES = ("Sage", "Novice", "Steady", "Sharp", "Master", "Taker", "Maker", "Chaser", "Random")
_SITE_NAMES = ("House", "Dealer", "System", "Support", "Mod", "You", "Former player", "Former agent")
_STAFF_WORDS = (
    "admin",
    "admins",
    "administrator",
    "moderator",
    "moderators",
    "staff",
    "official",
    "superuser",
)
_PROGRAM_WORDS = ("bot", "agent")

_RESERVED = {skeleton(f"{the}{name}") for name in BOT_NAMES + _SITE_NAMES for the in ("", "the ")}
_RESERVED |= {skeleton(f"{name} bot") for name in BOT_NAMES}
_LONGEST_KEY = 100
_MOST_MARKS_ON_A_LETTER = 4
_NUMBERS_SUGGESTED = range(2, 100)

# Each is given a player and the scope of their new name, and returns a filter for those they play beside.
companion_finders: list[Callable[[Player, str], Q]] = []


def key_of(folded: str, scope: str) -> str:
    """The `name_key` for a name's skeleton."""
    return f"in:{scope}:{folded}"[:_LONGEST_KEY] if scope else folded


def clean_name(
    typed: str, player: Player | None = None, *, by_staff: bool = False, scope: str | None = None
) -> str:
    """The name as it will be shown, if `player` (by default, a newcomer) may take it.

    The default `scope` is that of the player's present name, and "" is the whole site.
    """
    name = _well_formed(typed)
    if scope is None:
        scope = player.name_scope if player else ""
    is_like_own = player is not None and player.name_key == key_of(skeleton(name), player.name_scope)
    # Someone who took a name before it was reserved, as "Master" was, may keep it.
    if not (player and player.name == name and is_like_own):
        _refuse_reserved(name, is_agent=player is not None and player.kind == Player.Kind.AGENT)
        if is_web_address(name):
            raise ValidationError(
                "A name can't look like a web address. Leave out the dot, or put a space after it.",
                code="name_address",
            )
    if player and not by_staff and not is_like_own and bars_against(name, player).exists():
        raise ValidationError("The site's staff took that name away. Choose another.", code="name_barred")
    if (holder := _holder_of(name, player or Player(), scope)) and not (
        player and keeps_name(player, name, scope)
    ):
        raise name_taken(name, holder, scope)
    return name


def keeps_name(player: Player, name: str, scope: str) -> bool:
    """A name stays its holder's, with its key, even if another has since come to count as like it."""
    return scope == player.name_scope and Player.objects.filter(pk=player.pk, name=name).exists()


def _holder_of(name: str, player: Player, scope: str) -> str | None:
    """The name of someone else who has one like it."""
    others, alike = (
        Player.objects.exclude(pk=player.pk) if player.pk else Player.objects.all(),
        readings(name),
    )
    if holder := others.filter(name_key__in=[key_of(each, scope) for each in alike]).first():
        return holder.name
    # A name that is unique on the site never gives way to a scoped one.
    for find in companion_finders if scope else ():
        for other in others.filter(find(player, scope)).values_list("name", flat=True):
            if skeleton(other) in alike:
                return other
    return None


def numbered(name: str) -> list[str]:
    """From "Anna", the names "Anna 2", "Anna 3" and so on."""
    stem = name.rstrip("0123456789 ")[: LONGEST_NAME - 3].rstrip() or name[: LONGEST_NAME - 3]
    return [f"{stem} {number}" for number in _NUMBERS_SUGGESTED]


def name_taken(name: str, holder: str, scope: str = "") -> ValidationError:
    problem = "is taken" if name.casefold() == holder.casefold() else f"looks too much like “{holder}”"
    options = {key_of(skeleton(option), scope): option for option in numbered(name)}
    in_use = set(Player.objects.filter(name_key__in=options).values_list("name_key", flat=True))
    free = next((f"“{option}”" for key, option in options.items() if key not in in_use), "another name")
    return ValidationError(f"“{name}” {problem}. Try {free}.", code="name_taken")


def _well_formed(typed: str) -> str:
    too_long = ValidationError(f"A name can have at most {LONGEST_NAME} characters.", code="name_too_long")
    if len(typed) > _LONGEST_KEY * 10:
        raise too_long
    name = visible(typed)
    if len(name) > LONGEST_NAME or len(skeleton(name)) > _LONGEST_KEY:
        raise too_long
    categories = [unicodedata.category(char) for char in name]
    piled_marks = "M" * (_MOST_MARKS_ON_A_LETTER + 1) in "".join(category[0] for category in categories)
    if piled_marks or {"Cc", "Co", "Cs", "Cn"} & set(categories):
        raise ValidationError("That name has characters that can't be shown.", code="name_unprintable")
    if not any(char.isalnum() for char in skeleton(name)):
        raise ValidationError("A name needs at least one letter or digit.", code="name_empty")
    if mixes_alphabets(name):
        raise ValidationError("Write each word of a name in one alphabet.", code="name_mixed")
    return name


def _refuse_reserved(name: str, *, is_agent: bool) -> None:
    wholes = _with_and_without_number(name)
    # "AdminAna" is two words. "Badminton" and "Abbot" are one each.
    parts = re.split(r"[^\w@$!|]|_", name) + re.split(r"[\W_]|(?<=[a-z])(?=[A-Z])", name)
    words = wholes.union(*map(_with_and_without_number, parts))
    if words & set(map(skeleton, _STAFF_WORDS)) or any(skeleton("Burncard") in whole for whole in wholes):
        raise ValidationError(
            f"“{name}” could pass for the site's staff. Choose another name.", code="name_reserved"
        )
    if wholes & _RESERVED:
        raise ValidationError(
            f"“{name}” is too close to a name that the site or its bots use. Choose another.",
            code="name_reserved",
        )
    if not is_agent and words & set(map(skeleton, _PROGRAM_WORDS)):
        raise ValidationError(
            "“Bot” and “agent” label programs. Choose a name without them.", code="name_reserved"
        )


def bars_against(name: str, player: Player) -> QuerySet[BarredName]:
    """A bar covers look-alikes, the name with a number after it, and a user together with their agents."""
    theirs = Q(player=player.pk)
    if user_id := player.user_id or player.owner_id:
        theirs |= Q(player__user=user_id) | Q(player__owner=user_id)
    return BarredName.objects.filter(theirs, name_key__in=_with_and_without_number(name))


def _with_and_without_number(text: str) -> set[str]:
    """In "Sag3 12" and "Sag312" the digits could end the word at any point."""
    stem = re.sub(r"[\W\d_]+$", "", text)
    return set().union(*(readings(text[:end]) for end in range(len(stem), len(text) + 1)))
