from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model
from django.http import HttpRequest
from django.utils.text import Truncator

_TITLE_LENGTH = 200


def staff_id(request: HttpRequest) -> int:
    assert request.user.pk is not None, "The admin lets nobody in who isn't logged in."
    return request.user.pk


def log_action(request: HttpRequest, model: type[Model], title: str, message: str) -> None:
    """For a staff action on the catalogue as a whole, which has no one row to be logged against."""
    LogEntry.objects.create(
        user_id=staff_id(request),
        content_type=ContentType.objects.get_for_model(model),
        object_repr=Truncator(title).chars(_TITLE_LENGTH),
        action_flag=CHANGE,
        change_message=message,
    )
