import io

from pypdf import PdfReader


def pages_of(person, paper):
    return [page.extract_text() for page in PdfReader(io.BytesIO(person.page.pdf(format=paper))).pages]


def test_sheets_of_both_games_print_on_one_or_two_pages_filled_in_or_blank(visit):
    gm = visit("gm", color_scheme="dark")
    for campaign, name, count in (("The Siege of La Rochelle", "Gaston", 1), ("The Road to Grünwald", "Ilvarin", 2)):
        gm.page.goto("/")
        gm.follow(campaign)
        table = gm.page.url
        gm.page.get_by_role("link", name=name).first.click()
        gm.follow("Print")
        gm.page.wait_for_url("**/print/")
        for paper in ("A4", "Letter"):
            pages = pages_of(gm, paper)
            assert (len(pages), name in pages[0]) == (count, True)
        gm.page.goto(table + "blank-sheet/")
        assert [len(pages_of(gm, paper)) for paper in ("A4", "Letter")] == [count, count]
