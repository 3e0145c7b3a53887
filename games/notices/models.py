from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone

from accounts.models import Player


class NoticeQuerySet(models.QuerySet["Notice"]):
    def still_true(self) -> Self:
        return self.filter(Q(until=None) | Q(until__gt=timezone.now()))

    def unread(self) -> Self:
        return self.still_true().filter(is_listed=True, read_at=None)

    def sendable(self) -> Self:
        return (
            self.still_true()
            .filter(player__user__is_active=True, player__banned_at=None)
            .select_related("about")
        )


class DeviceQuerySet(models.QuerySet["Device"]):
    def logged_in(self) -> Self:
        """Logging out deletes the session."""
        return self.filter(session__expire_date__gt=timezone.now())


class Message(models.Model):
    # "{name}" stands for the name of `about`, so that no name outlives a renaming or a deleted account.
    text = models.TextField()
    about = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    path = models.TextField()
    # Names what the message is about, so that it is said only once and can be withdrawn.
    key = models.CharField(max_length=100, blank=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    # From then on it is no longer true, so it is neither shown nor sent.
    until = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.text.replace("{name}", self.about.name) if self.about else self.text


class Notice(Message):
    """Something that one member is told."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="notices", db_index=False)
    kind = models.CharField(max_length=40)
    is_listed = models.BooleanField(default=True)
    read_at = models.DateTimeField(null=True, blank=True)
    # When each channel should next try to send it. Empty once it has, or if it need not.
    mail_at = models.DateTimeField(null=True, blank=True)
    push_at = models.DateTimeField(null=True, blank=True)

    objects = NoticeQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["kind", "key", "player"], condition=~Q(key=""), name="told_once")
        ]
        indexes = [
            models.Index(fields=["player", "-created_at"], name="notices_of_player"),
            models.Index(fields=["kind", "key"], name="notices_by_key"),
            models.Index(fields=["mail_at"], condition=Q(mail_at__isnull=False), name="notices_to_mail"),
            models.Index(fields=["push_at"], condition=Q(push_at__isnull=False), name="notices_to_push"),
        ]


class Announcement(Message):
    """Something for the site's Discord or Slack channel."""

    # When to try next. Empty once it has been sent or given up.
    post_at = models.DateTimeField(null=True, blank=True, default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["key"], condition=~Q(key=""), name="announced_once")]


class Choice(models.Model):
    """How a member wants one kind of notice. Without a row, the kind's defaults hold."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="notice_choices")
    kind = models.CharField(max_length=40)
    site = models.BooleanField()
    mail = models.BooleanField()
    push = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "player"], name="one_choice_per_kind")]

    def __str__(self) -> str:
        return f"{self.player}'s choice for {self.kind}"


class Mailbox(models.Model):
    """What limits the mail that one member gets."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="mailbox")
    # Covers kinds of notice that are added later, too.
    is_unsubscribed = models.BooleanField(default=False)
    mailed_at = models.DateTimeField(null=True, blank=True)
    reminded_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Mailbox of {self.player}"


class Device(models.Model):
    """One browser's Web Push subscription. It lasts only as long as the login in which it was made."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="push_devices")
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=30)
    session = models.ForeignKey("sessions.Session", models.DO_NOTHING, db_constraint=False, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    objects = DeviceQuerySet.as_manager()

    def __str__(self) -> str:
        return f"A device of {self.player}"


class PushKey(models.Model):
    """The site's one VAPID key. It is in the database, so that every machine and every backup has it."""

    private_pem = models.TextField()

    def __str__(self) -> str:
        return "The site's push key"
