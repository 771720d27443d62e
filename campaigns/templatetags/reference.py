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
