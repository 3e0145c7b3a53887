"""Opens and clears the entries of the boosting report.

The ratings' job calls `check` in the transaction that stores a rating, so nobody is listed before it has run.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import astuple
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from accounts.personal_data import declare
from accounts.staff import staff_who_may
from games.notices.telling import Kind, notify, withdraw
from games.rules import feeding
from games.rules.collusion import Evidence
from leaderboards.models import Entry, Meeting, RatingStep, Strike, Suspect, Suspicion, held_back

# Older lots are not weighed. For as long, nor are lots between players whose play staff found honest.
LOOKS_BACK = timedelta(days=30)

REVIEW = Kind("boosting review", "Staff are to check my ranked lots, or have done so", is_mailed=True)
TO_REVIEW = Kind("boosting", "The boosting report names someone", is_mailed=True, is_for_staff=True)

declare(
    Suspect,
    "player",
    download="suspicion__opened_at suspicion__cleared_at",
    only=Q(is_held=True),
    kept="The scores stay, and deleting an account must not put arranged ones at the head of a list.",
)


def check(meetings: Iterable[Meeting], gainers: Iterable[int]) -> None:
    """Weigh some newly stored meetings, and the ids of the players who came out ahead in those lots."""
    since = timezone.now() - LOOKS_BACK
    latest = {
        (meeting.first_id, meeting.second_id): evidence
        for meeting in meetings
        if meeting.at > since and (evidence := Evidence(*meeting.evidence)).sign
    }
    for (first, second), evidence in latest.items():
        known = _standing().exclude(sign=Suspicion.FED, cleared_at=None)
        if not known.filter(suspects__player=first).filter(suspects__player=second).exists():
            _open(Suspicion(sign=str(evidence.sign), evidence=astuple(evidence)), [first, second])
    for player_id in gainers:
        _check_gains(player_id)


@transaction.atomic
def clear(suspicion: Suspicion) -> bool:
    """False if it had been cleared already."""
    held = list(suspicion.suspects.filter(is_held=True).values_list("player", flat=True))
    strikes = Strike.objects.filter(
        results__player__in=held, made_at__gte=suspicion.opened_at, undone_at=None
    )
    still_open = Suspicion.objects.filter(pk=suspicion.pk, cleared_at=None)
    if not still_open.update(cleared_at=timezone.now(), was_honest=not strikes.exists()):
        return False
    withdraw(TO_REVIEW, str(suspicion.pk))
    for player_id in held:
        withdraw(REVIEW, f"{suspicion.pk}:{player_id}")
    free = Player.objects.filter(pk__in=held).exclude(pk__in=held_back())
    _tell(
        free, "Staff have checked {whose} ranked lots. Those that stand count as usual.", "cleared", suspicion
    )
    return True


def _standing() -> QuerySet[Suspicion]:
    lately = Q(was_honest=True, cleared_at__gt=timezone.now() - LOOKS_BACK)
    return Suspicion.objects.filter(Q(cleared_at=None) | lately)


def _check_gains(player_id: int) -> None:
    if not feeding.feeders(meetings := _recent_meetings(player_id)):
        return
    theirs = _standing().filter(suspects__player=player_id, suspects__is_held=True)
    honest = set(
        Suspect.objects.filter(suspicion__in=theirs, suspicion__was_honest=True).values_list(
            "player", flat=True
        )
    )
    if not (feeders := feeding.feeders(meeting for meeting in meetings if meeting[0] not in honest)):
        return
    suspicion = theirs.filter(sign=Suspicion.FED, cleared_at=None).first()
    suspicion = suspicion or _open(Suspicion(sign=Suspicion.FED), [player_id])
    Suspect.objects.bulk_create(
        [
            Suspect(suspicion=suspicion, player_id=each.rival, is_held=False, evidence=astuple(each))
            for each in feeders
        ],
        update_conflicts=True,
        unique_fields=["suspicion", "player"],
        update_fields=["evidence"],
    )


def _recent_meetings(player_id: int) -> list[tuple[int, int, int]]:
    """As `feeding.feeders` takes them. The ledger is asked, since a strike reaches the steps only later."""
    struck = Entry.objects.struck().filter(player=player_id, lot_id=OuterRef("game"))
    mine = RatingStep.objects.filter(
        ~Exists(struck), player=player_id, change__isnull=False, at__gt=timezone.now() - LOOKS_BACK
    )
    steps = RatingStep.objects.filter(game__in=mine.order_by("-at").values("game")[: feeding.LOTS_WEIGHED])
    lots: defaultdict[UUID, dict[int, tuple[int, int]]] = defaultdict(dict)
    for game_id, seated, margin, count in steps.values_list("game", "player", "margin", "lots"):
        lots[game_id][seated] = margin, count
    return [
        (rival, seats[player_id][0] - margin, count)
        for seats in lots.values()
        for rival, (margin, count) in seats.items()
        if rival != player_id
    ]


def _open(suspicion: Suspicion, held: list[int]) -> Suspicion:
    suspicion.save()
    Suspect.objects.bulk_create(Suspect(suspicion=suspicion, player_id=pk, is_held=True) for pk in held)
    text = (
        "Staff will check some of {whose} ranked lots, which look unusual. Play goes on, but a place in the "
        "ratings list and any monthly title wait until then."
    )
    _tell(Player.objects.filter(pk__in=held), text, "", suspicion)
    # With no `about`, so that blocking a member of staff hides nothing from them.
    text = "The boosting report names someone, who is left out of the ratings list until you clear them."
    desk = reverse("admin:staff_boosting_changelist")
    notify(staff_who_may("staff.view_boosting"), TO_REVIEW, text, desk, key=str(suspicion.pk))
    return suspicion


def _tell(players: QuerySet[Player], text: str, key: str, suspicion: Suspicion) -> None:
    """An agent's owner is told in its place."""
    path = reverse("leaderboards:how") + "#review"
    for player in players.select_related("owner__player"):
        to, whose = (player.owner.player, "{name}’s") if player.owner else (player, "your")
        about = player if player.owner else None
        notify(
            to, REVIEW, text.format(whose=whose), path, about=about, key=f"{key}{suspicion.pk}:{player.pk}"
        )
