"""The tags and filters that every template has."""

import json
from contextlib import suppress
from typing import Any

from django import template
from django.forms import BaseForm
from django.template import Context
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext
from django.utils.translation import gettext as _

from campaigns.editing import marks_html
from campaigns.journal.markdown import as_html
from campaigns.journal.reading import MANY, unread_count
from campaigns.live.feeds import Personal, Reader
from campaigns.live.streaming import fingerprint
from campaigns.models import GONE, Member
from campaigns.navigation import Navigation, navigation
from campaigns.notifications.waiting import counts_for
from campaigns.services.log import voices_of
from campaigns.services.rolls import saved_rolls
from common import phrases
from common.errors import Refusal
from common.free_rolls import read_formula
from common.phrases import Joined, Phrase
from common.web.fragments import fragment
from common.web.icons import emblem, icon

register = template.Library()

register.filter(phrases.figure)
register.filter(phrases.signed)
register.filter(fingerprint)
register.simple_tag(fragment)
register.simple_tag(icon)
register.simple_tag(emblem)
register.filter("frozen", lambda items: tuple(items))


@register.filter
def pieces(rendered: dict[str, str]) -> SafeString:
    """Joins the items of a live list, which templates have already rendered and escaped."""
    return mark_safe("".join(rendered.values()))


@register.simple_tag(takes_context=True)
def campaign_navigation(context: Context) -> Navigation | None:
    member = context.get("member")
    return navigation(member, context["request"].path) if isinstance(member, Member) and "request" in context else None


@register.filter
def saved_buttons(member: Member) -> list[tuple[str, str]]:
    """Returns each saved roll's formula, and its label if it has one."""

    def name(formula: str) -> str:
        # An archive may bring any text. It is refused when it is rolled.
        with suppress(Refusal):
            return read_formula(formula).label or formula
        return formula

    return [(formula, name(formula)) for formula in saved_rolls(member).values_list("formula", flat=True)]


@register.filter
def signature(name: str) -> str:
    return gettext("Deleted account") if name == GONE else name


@register.simple_tag(takes_context=True)
def count_waiting(context: Context) -> dict[str, object]:
    """Counts the moves that wait for the user. An error page has no user, so it makes no query."""
    user = context.get("user")
    counts = counts_for(user.pk) if user and user.is_authenticated else {}
    return {"total": sum(counts.values()), "by_campaign": json.dumps(counts)}


@register.simple_tag
def edit_marks(forms: BaseForm | list[BaseForm]) -> SafeString:
    return marks_html(forms if isinstance(forms, list) else [forms])


register.filter("markdown", as_html)
register.simple_tag(unread_count)
register.simple_tag(voices_of)


@register.filter
def capped(count: int) -> str:
    return str(count) if count < MANY else f"{MANY - 1}+"


@register.simple_tag
def with_whispers(entries: dict[str, str], member: Any) -> SafeString:
    """Renders a live log with the member's own whispers. Somebody who watches by link is no member, and gets none."""
    if isinstance(member, Member) and isinstance(entries, Personal):
        reader = Reader.of(member)
        entries = entries.versions([reader]).get(reader, entries)
    return pieces(entries or {})


@register.simple_tag
def others_at_the_table(member: Member) -> list[tuple[str, str, str]]:
    others = Member.objects.filter(campaign=member.campaign_id).exclude(pk=member.pk)
    return list(others.order_by("role", "user__folded_name").values_list("pk", "user__username", "role"))


@register.filter
def linked(text: object) -> SafeString:
    """Renders text, making a link of each part that cites a rule."""
    if rule := getattr(text, "rule", ""):
        return mark_safe(f'<a href="#rule-{escape(rule)}">{escape(str(text))}</a>')
    if isinstance(text, Joined):
        return mark_safe(escape(text.separator).join(map(linked, text.parts)))
    if isinstance(text, Phrase) and text.values:
        sentence = escape(str(Phrase(text.template)))
        return mark_safe(sentence.format(**{key: linked(value) for key, value in text.values}))
    return escape(str(text))


@register.filter
def explained(reason: object, rule: str = "") -> SafeString:
    """Renders the reason for a refusal, followed by a link to the rule that it cites, or else to `rule`."""
    if not (reason and (rule := getattr(reason, "rule", rule))):
        return escape(str(reason or ""))
    # The stylesheet draws the link's label, so that the reason is copied as it stands.
    return format_html('{}<a class="why" href="#rule-{}" aria-label="{}"></a>', reason, rule, _("See the rule"))


@register.simple_tag(takes_context=True)
def rules_url(context: Context) -> str:
    """Returns the address of the reference for the page's encounter or campaign, or else the general one."""
    member, encounter = context.get("member"), context.get("encounter")
    if encounter and member:
        return reverse("encounter_rules", args=[encounter.pk])
    if encounter and context.get("token"):
        return reverse("watch_rules", args=[context["token"]])
    return reverse("rules", args=[member.campaign_id]) if member else reverse("table_rules")
