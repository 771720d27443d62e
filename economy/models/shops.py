from django.db import models
from django.urls import reverse

from campaigns import ids
from campaigns.models import Campaign
from campaigns.rules.stored import Codec
from economy.models.inventories import Inventory
from economy.rules.shops import Lot, Stock

STOCK = Codec[Stock](Stock)
LOTS = Codec[tuple[Lot, ...]](tuple[Lot, ...])


class Shop(models.Model):
    id = models.CharField(primary_key=True, max_length=ids.LENGTH, default=ids.new_id, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="shops")
    name = models.CharField(max_length=60)
    description = models.CharField(max_length=300, blank=True)
    # To players a closed shop does not exist.
    open = models.BooleanField(default=False)
    # Never deleted, so that the GM can bring it back. A removed shop is closed.
    removed = models.BooleanField(default=False)
    stored = models.JSONField(default=dict, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["created", "id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("shop", args=[self.pk])

    @property
    def stock(self) -> Stock:
        return STOCK.load(self.stored) if self.stored else Stock()

    @stock.setter
    def stock(self, stock: Stock) -> None:
        self.stored = STOCK.dump(stock)


class Basket(models.Model):
    """What somebody means to buy. It reserves nothing."""

    shop = models.ForeignKey(Shop, models.CASCADE, related_name="baskets")
    inventory = models.ForeignKey(Inventory, models.CASCADE, related_name="baskets")
    stored = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["shop", "inventory"], name="one_basket_a_customer")]

    def __str__(self) -> str:
        return f"{self.inventory_id} at {self.shop_id}"

    @property
    def lots(self) -> tuple[Lot, ...]:
        return LOTS.load(self.stored)
