from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns.access import public


@public
@require_safe
def keys(request: HttpRequest) -> HttpResponse:
    return render(request, "keyboard.html")
