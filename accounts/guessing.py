"""Finds the row that a secret code names, and limits wrong guesses from each network address."""

from collections.abc import Callable
from http import HTTPStatus
from typing import TypeVar

from django.contrib import messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.throttle import Throttle
from accounts.visitors import address_of

Row = TypeVar("Row", bound=Model)


def find_by_code(
    request: HttpRequest,
    matches: QuerySet[Row],
    wrong_codes: Throttle,
    template: str,
    typed: str = "",
    already_knows: Callable[[Row], bool] = lambda row: False,
) -> Row | HttpResponse:
    """The first match, or else `template` saying why not.

    Past the limit a right guess looks like a wrong one, except to a visitor who `already_knows` the row.
    """
    found, address = matches.first(), address_of(request)
    if wrong_codes.is_spent(address) and not (found and already_knows(found)):
        messages.error(
            request, f"Too many wrong codes came from your network. Try in {wrong_codes.minutes} minutes."
        )
        return render(request, template, status=HTTPStatus.TOO_MANY_REQUESTS)
    if found is None:
        wrong_codes.spend(address)
        return render(request, template, {"wrong": True, "typed": typed}, status=HTTPStatus.NOT_FOUND)
    return found
