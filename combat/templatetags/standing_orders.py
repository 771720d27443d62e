from django import template

from combat.pages.standing_orders import buttons

register = template.Library()
register.simple_tag(buttons, name="standing_orders")
