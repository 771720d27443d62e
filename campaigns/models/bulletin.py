from django.db import models


class Bulletin(models.Model):
    """How processes on one SQLite file hear of each other's writes: the latest of each topic, in order of id."""

    topic = models.CharField(max_length=20, unique=True)
    origin = models.CharField(max_length=20)

    def __str__(self) -> str:
        return self.topic
