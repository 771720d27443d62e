"""Each game's forms and panels, as the views that both games share ask for them."""

from collections.abc import Mapping
from typing import Any, Protocol

from django.forms import Form
from django.http import QueryDict

from campaigns.models import Game, Member
from combat.bestiary import Entry
from combat.forms.setup import ListedForm, ProfileForm
from combat.la_rochelle import ui
from combat.models import Encounter, Foe
from combat.old_world import ui as old_world_ui
from combat.protocols import Frozen, SomeCommand
from common.phrases import Phrase


class FightUI(Protocol):
    @property
    def TEMPLATES(self) -> str:
        """The folder of its page, its foe's form and its dialogs about fighters."""

    @property
    def BRUSHES(self) -> Mapping[str, Phrase]: ...

    def panel(self, member: Member, encounter: Encounter, data: QueryDict, *, rolled: bool = False) -> str:
        """`data` says what he has picked. What was ticked for a roll is dropped once it is `rolled`."""

    def read_commands(self, data: QueryDict) -> tuple[SomeCommand, ...]: ...

    def rules_form(self, encounter: Encounter, data: QueryDict | None = None) -> Form: ...

    def settings_from(self, values: dict[str, Any]) -> Frozen: ...

    def entries(self, campaign_id: str) -> dict[str, Entry]: ...

    def foe_form(self, campaign_id: str, entry: Entry | None, data: QueryDict | None = None) -> ProfileForm: ...

    def save_foe(self, gm: Member, name: str, profile: Any, foe: Foe | None = None) -> Foe: ...

    def listed_form(self, encounter: Encounter, data: QueryDict | None = None) -> ListedForm: ...

    def quick_form(self, encounter: Encounter, data: QueryDict | None = None) -> ProfileForm: ...

    def about(self, encounter: Encounter, fighter_id: str) -> dict[str, Any]: ...

    def override(self, encounter: Encounter, fighter_id: str, data: QueryDict) -> SomeCommand: ...

    def condition(self, encounter: Encounter, fighter_id: str, data: QueryDict) -> SomeCommand: ...


DESKS: dict[str, FightUI] = {Game.LA_ROCHELLE: ui, Game.OLD_WORLD: old_world_ui}
