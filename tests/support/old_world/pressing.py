from tests.support.people import accepted, soup, words


def button(page, text, within="body"):
    found = [each for each in page.select(f"{within} button") if text in f"{words(each)} {each.get('aria-label')}"]
    assert found, f"no button says {text}"
    return found[0]


def press(person, page, character, text, within="body", **typed):
    """Gives the notice that answers it."""
    response = accepted(person.submit(button(person.page(page, character), text, within), **typed))
    return words(soup(response.text))


def at(person, page, about, selector):
    return " ".join(words(each) for each in person.page(page, about).select(selector))


def log(person, about):
    return at(person, "campaign_log", getattr(about, "campaign_id", about), ".line")
