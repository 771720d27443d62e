"""What the journal's tests do and read, through its pages."""

from campaigns.models import LogEntry
from tests.support.people import accepted, words


def say(person, text, **manner):
    form = person.page("journal", person.member.campaign).select_one("#dice-box")
    accepted(person.submit(form.select_one("[name=say]"), prose=text, **manner))
    return LogEntry.objects.latest("id")


def whisper(person, text, *hearers):
    return say(person, text, whisper="on", to=[each.member.pk for each in hearers])


def shown(person, **query):
    return person.page("journal", person.member.campaign, **query).select("[role=log] > .entry")


def proses(entries):
    return [words(prose) for entry in entries for prose in entry.select(".prose")]


def found(person, query, **more):
    page = person.page("journal_search", person.member.campaign, q=query, **more)
    return [words(each) for each in page.select(".shelf a, #hits .entry :is(.prose, .line)")]


def post(person, page, about, **query):
    """The text that "Copy the post" would copy."""
    area = person.page(page, about, **query).select_one("#post textarea")
    return area.text if area else ""
