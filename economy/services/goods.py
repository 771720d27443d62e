"""The GM's changes to the price list."""

from campaigns.access import require_game, require_gm
from campaigns.ids import new_id
from campaigns.models import Game, Member
from campaigns.rules.phrases import phrase
from campaigns.rules.refusal import Refusal
from campaigns.searching import folded, spellings
from campaigns.services.writing import writing
from economy.models import CampaignGoods
from economy.models.inventories import GOODS
from economy.price_list import price_list_of
from economy.rules.goods import MAX_GOODS, Goods
from economy.services.desk import tell_bearers


def save_goods(gm: Member, goods: Goods, key: str | None = None, *, offered: bool = True) -> str:
    with writing(require_game(require_gm(gm), Game.OLD_WORLD)) as campaign:
        listed = price_list_of(campaign.pk).goods
        others = [other for its_key, other in listed.items() if its_key != key]
        if len(others) >= MAX_GOODS:
            raise Refusal(phrase("A price list has at most {limit} entries.", limit=MAX_GOODS), "limits")
        old = listed.get(key or "")
        renamed = not old or old.name != goods.name
        if renamed and any(folded(goods.name) in map(folded, spellings(other.label)) for other in others):
            raise Refusal(phrase("The price list already has “{name}”.", name=goods.name))
        if old and old.nature != goods.nature:
            raise Refusal(phrase("Goods cannot become another kind of thing, since somebody may own some."))
        values = {"stored": GOODS.dump(goods), "offered": offered}
        row = CampaignGoods.objects.update_or_create(values, campaign=campaign, key=key or new_id())[0]
        if old:
            tell_bearers(gm, list(campaign.inventories.values_list("pk", flat=True)))
        return row.key
