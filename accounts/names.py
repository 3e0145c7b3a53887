"""Which names may be taken. None may pass for another player, a built-in bot or the site's staff."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet

from accounts.lookalikes import mixes_alphabets, readings, skeleton, visible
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


def clean_name(typed: str, player: Player | None = None, *, by_staff: bool = False) -> str:
    """The name as it will be shown, if `player` (by default, a newcomer) may take it."""
    name = _well_formed(typed)
    # Someone who took a name before it was reserved, as "Master" was, may keep it.
    if not (player and (player.name, player.name_key) == (name, skeleton(name))):
        _refuse_reserved(name, is_agent=player is not None and player.kind == Player.Kind.AGENT)
    if player and not by_staff and skeleton(name) != player.name_key and bars_against(name, player).exists():
        raise ValidationError("The site's staff took that name away. Choose another.", code="name_barred")
    others = Player.objects.exclude(pk=player.pk) if player and player.pk else Player.objects.all()
    if holder := others.filter(name_key__in=readings(name)).first():
        raise name_taken(name, holder.name)
    return name


def name_taken(name: str, holder: str) -> ValidationError:
    problem = "is taken" if name.casefold() == holder.casefold() else f"looks too much like “{holder}”"
    stem = name.rstrip("0123456789 ")[: LONGEST_NAME - 3].rstrip() or name[: LONGEST_NAME - 3]
    numbered = {skeleton(option): option for option in (f"{stem} {n}" for n in _NUMBERS_SUGGESTED)}
    in_use = set(Player.objects.filter(name_key__in=numbered).values_list("name_key", flat=True))
    free = next((f"“{option}”" for key, option in numbered.items() if key not in in_use), "another name")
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
