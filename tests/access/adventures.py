"""Notes with their buttons, NPCs, leads and the stage."""

from adventures import stage
from adventures.notes import services as notes
from adventures.npcs import services as npcs
from adventures.scenes import services as scenes
from campaigns.models import Game
from tests.access.kinds import GMS, MEMBERS, PLAYERS, Access, posted

GAME = Game.LA_ROCHELLE
FIGURES = {"name": "Isaac", "health": 4, "melee": 4, "shooting": 3, "riding": 0, "armour": 0, "weapon": "sword"}
TABLE = {
    # It is the GM's handout.
    "note_versions": Access(GMS, GMS, lambda world: {"restore": world["old_version"]}),
    "show_note": posted(GMS),
    "move_note": posted(GMS, up="yes"),
    "press_button": posted(GMS, press="0 roll: d10"),
    "note_preview": posted(PLAYERS, text="**Well**"),
    "complete_link": Access(PLAYERS),
    "insert_button": Access(GMS, GMS, {"argument": "2d10"}),
    "close_lead": posted(GMS),
    "clear_stage": posted(GMS),
    "dismiss_shown": posted(MEMBERS),
    "npcs": Access(MEMBERS),
    "new_npc": Access(GMS, GMS, {"name": "Isaac"}),
    # The party has met him.
    "npc": Access(MEMBERS),
    "edit_npc": Access(GMS, GMS, {"name": "Isaac"}),
    "npc_figures": Access(GMS, GMS, FIGURES),
    "npc_portrait": Access(GMS, GMS, {"remove": "yes"}),
    "change_npc": posted(GMS, met="no"),
    "npc_secret": posted(GMS, secret="He cannot swim."),
    "roll_for_npc": posted(GMS, test="melee"),
    "npc_joins_fight": posted(GMS),
    "own_npc_note": posted(PLAYERS, text="Shifty."),
}
MORE = {
    "show_note": {"chosen": "yes", "to": "x"},
    "press_button": {"undo": "0 roll: d10"},
    "new_npc": {"source": "", "within": ""},
    "edit_npc": {"mask": "", "known": "", "purse": "", "belongings": "", "within": ""},
    "change_npc": {"health": "2"},
    "npc_secret": {"reveal": ""},
    "roll_for_npc": {"modifier": "", "against": "", "their_test": "", "die": ""},
    "npc_joins_fight": {"encounter": ""},
}
ONLY = {}


def furnish(gm, owner, bystander):
    note = notes.add(gm.member, "A map", "[[roll: d10]] [[clue: North is up.]]", shared=True)
    scenes.press(gm.member, note, "0 clue: North is up.")
    npc = npcs.from_foe(gm.member, "duellist", "Isaac")
    npcs.show(gm.member, npc)
    stage.deliver(gm.member, f"note:{note.pk}")
    return {
        "campaign_id": gm.member.campaign_id,
        "note_id": note.pk,
        "old_version": note.versions.get().pk,
        "npc_id": npc.pk,
        "clue_id": gm.member.campaign.clues.get().pk,
        "key": "roll",
    }
