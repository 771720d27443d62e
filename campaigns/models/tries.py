from django.db import models


class Tally(models.Model):
    """How much of one allowance is spent. It is stored so that it holds across workers and restarts."""

    key = models.CharField(primary_key=True, max_length=64, help_text="A keyed hash, so no name or address is kept.")
    full_at = models.FloatField(default=0, db_index=True, help_text="In seconds since 1970.")

    def __str__(self) -> str:
        return self.key
