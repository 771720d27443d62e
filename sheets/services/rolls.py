from campaigns.access import require_gm
from campaigns.dice import check_all_used, dice_for
from campaigns.models import LogEntry, Member
from campaigns.rules.modifiers import Modifier
from campaigns.services.log import record
from campaigns.services.writing import writing
from sheets.access import require_control
from sheets.models import Character
from sheets.narration import NEWS, SHEET_NEWS, Rolled
from sheets.rules.la_rochelle.stats import Stat
from sheets.services.characters import check_in_the_party


def roll_stat(
    member: Member, character: Character, stat: Stat, modifier: int = 0, *, typed: str = "", secret: bool = False
) -> LogEntry:
    """In mid-fight the roll shows in the encounter's log as well."""
    with writing(require_control(require_gm(member) if secret else member, character)):
        character.refresh_from_db()
        check_in_the_party(character)
        dice = dice_for(member, typed)
        roll = stat.odds(character.profile).plus(Modifier("modifier", modifier)).roll(dice, stat.label)
        check_all_used(dice)
        news = NEWS.dump(Rolled("rolled", character.name, stat.key, roll))
        return record(member, SHEET_NEWS, news, scene=character.scene, secret=secret)
