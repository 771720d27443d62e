"""Links to the rules. They name only an anchor, so one rendering of a log line serves every page that shows it."""

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from common.phrases import Joined, Phrase

register = template.Library()


@register.filter
def linked(text: object) -> SafeString:
    """With each part that knows its rule as a link to it."""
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
    """The reason for a refusal, and after it a link to its own rule or else to the one given."""
    if not (reason and (rule := getattr(reason, "rule", rule))):
        return escape(str(reason or ""))
    # The stylesheet draws the link's label, so that the reason is copied as it stands.
    return format_html('{}<a class="why" href="#rule-{}" aria-label="{}"></a>', reason, rule, _("See the rule"))


@register.simple_tag(takes_context=True)
def rules_url(context: Context) -> str:
    """The reference that knows the most about the page at hand."""
    member, encounter = context.get("member"), context.get("encounter")
    if encounter and member:
        return reverse("encounter_rules", args=[encounter.pk])
    if encounter and context.get("token"):
        return reverse("watch_rules", args=[context["token"]])
    return reverse("rules", args=[member.campaign_id]) if member else reverse("table_rules")
