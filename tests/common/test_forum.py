"""Whatever people have typed stays text in each of a forum's formats."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from common.forum_posts import BREAK, FORMATS, Heading, Paragraph, Quote, Spoiler, Table, bold
from tests.support.people import soup

PIECES = [*"ab1я \n\t*_`~#>-+=|\\<&![]().:/@", "    ", "```", "[b]", "[/quote]", "[/code]", "[url=x]", "<i>", "&amp;"]
typed = st.lists(st.sampled_from(PIECES), max_size=12).map(lambda pieces: "".join(pieces) + "a")
seeded = settings(derandomize=True, max_examples=300, deadline=None)
READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def letters(text):
    return "".join(text.replace(BREAK, "").split())


@seeded
@given(typed, typed)
def test_a_markdown_reader_finds_the_text_and_no_markup_but_the_posts_own(one, two):
    post = [Heading(one), Paragraph((one, two)), Quote((Paragraph((two,)),)), Table(((one,), (two,)))]
    read = soup(READER.render(FORMATS["markdown"].write(post)))
    assert [each.name for each in read.select(":not(p, br)")] == ["h3", "blockquote", "pre", "code"]
    assert letters(read.get_text()) == letters(one + one + two + two + one + two)


@seeded
@given(typed, typed)
def test_bbcode_has_no_tags_but_the_posts_own(one, two):
    post = [Spoiler(one, (Quote((Paragraph((one, two, bold(two))),)),)), Table(((one, two),))]
    written = FORMATS["bbcode"].write(post)
    tag = r"\[\s*(/?[a-z*][^\]]*)\]"
    assert " ".join(re.findall(tag, written)) == "b /b spoiler quote b /b /quote /spoiler code /code"
    assert letters(re.sub(tag, "", written)) == letters(one + one + two + two + one + two)


def test_nobody_is_pinged_by_a_name():
    post = [Heading("@everyone"), Paragraph(("@everyone",)), Table((("@everyone",),))]
    assert ["@everyone" in FORMATS[name].write(post) for name in ("markdown", "bbcode")] == [False, False]


def test_plain_text_is_left_as_it_was_typed_and_its_tables_line_up():
    post = [Heading("Gaston"), Quote((Paragraph((bold("*a*"), " [b]\n@c")),)), Table((("Melee", "6"), ("Riding", "0")))]
    assert FORMATS["text"].write(post) == "Gaston\n======\n\n> *a* [b]\n> @c\n\nMelee   6\nRiding  0"
