from typing import Any

from django import template

from combat.odds.menu import menu

register = template.Library()


@register.inclusion_tag("combat/odds/fold.html", takes_context=True)
def odds(context: template.Context) -> dict[str, Any]:
    panel: dict[Any, Any] = context.flatten()
    return {"menu": menu(panel), "encounter": panel["encounter"]}
