"""The parts that every game's decision panel includes."""

from typing import Any

from django import template

from combat.odds import may_see, menu

register = template.Library()


@register.inclusion_tag("combat/odds/fold.html", takes_context=True)
def odds(context: template.Context) -> dict[str, Any]:
    panel: dict[Any, Any] = context.flatten()
    # A spell's chart is not in the menu until a fold is opened.
    unlisted = panel.get("casts") and not panel["viewer"].more and may_see(panel["viewer"], panel["fight"])
    return {"menu": menu(panel), "unlisted": unlisted, "encounter": panel["encounter"]}
