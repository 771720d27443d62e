"""The parts that every game's decision panel includes."""

from typing import Any

from django import template

from combat.odds import menu
from combat.pages.standing_orders import buttons

register = template.Library()
register.simple_tag(buttons, name="standing_orders")


@register.inclusion_tag("combat/odds/fold.html", takes_context=True)
def odds(context: template.Context) -> dict[str, Any]:
    panel: dict[Any, Any] = context.flatten()
    return {"menu": menu(panel), "encounter": panel["encounter"]}
