from io import BytesIO
from zipfile import ZipFile

from campaigns.services import log


def test_an_archive_holds_an_earlier_wording_only_for_its_author_and_the_gms(gm, player, other_player, campaign):
    for person, slip in ((gm, "The butler did it."), (player, "I hate this game.")):
        log.edit(person.member, log.say(person.member, slip), "Never mind.")

    def slips(person):
        archive = ZipFile(BytesIO(person.get("export_campaign", campaign).content))
        text = b"".join(map(archive.read, archive.namelist())).decode()
        return ["butler" in text, "hate this" in text]

    assert list(map(slips, (gm, player, other_player))) == [[True, True], [False, True], [False, False]]
