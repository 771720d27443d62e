"""Changes no table: three models get new names, and the games come from the registry."""

from django.db import migrations, models

import campaigns.models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0009_retry_stopped_channels")]

    operations = [
        migrations.AlterModelTable("Arrival", "campaigns_arrival"),
        migrations.AlterModelTable("Bulletin", "campaigns_bulletin"),
        migrations.AlterModelTable("Tally", "campaigns_tally"),
        migrations.RenameModel("Arrival", "PendingImport"),
        migrations.RenameModel("Bulletin", "Broadcast"),
        migrations.RenameModel("Tally", "RateLimitBucket"),
        migrations.AlterField(
            model_name="campaign",
            name="game",
            field=models.CharField(choices=campaigns.models.game_choices, default="la-rochelle", max_length=20),
        ),
    ]
