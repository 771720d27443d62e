"""A long list of ticks is searched, and is not shown as a wall."""

from playwright.sync_api import expect


def test_a_foes_talents_are_typed_and_saved(visit):
    gm = visit("gm", "The Road to Grünwald")
    gm.follow("Bestiary")
    gm.follow("New foe")
    talents = gm.page.locator("fieldset.many", has=gm.page.get_by_label("Strike Mighty Blow"))
    assert gm.page.locator("main [type=checkbox]:visible").count() < 40
    gm.fill(Name="Brute")
    talents.get_by_role("searchbox").fill("mighty bl")
    talents.get_by_role("searchbox").press("Enter")
    expect(talents.locator("label:visible")).to_have_text(["Strike Mighty Blow"])
    gm.press("Save")
    expect(gm.page.locator("li", has_text="Brute")).to_contain_text("Strike Mighty Blow")
