from typing import Any

from django.db import migrations, models

from common.ids import new_token


def replace_links_to_unheard_whispers(apps: Any, schema_editor: Any) -> None:
    """Every GM has seen these links, and each gives all the whispers of its place."""
    database = schema_editor.connection.alias
    for claim in apps.get_model("campaigns", "Claim").objects.using(database).filter(user=None).exclude(token=""):
        whispers = claim.campaign.log.filter(audience="whisper")
        for gm in claim.campaign.members.filter(role="gm"):
            unheard = set(whispers.exclude(hearers=gm.user_id).values_list("pk", flat=True))
            if unheard.intersection(claim.holdings.get("log.hearers", [])):
                claim.token = new_token()
                claim.save(update_fields=["token"])


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_moving")]

    operations = [
        migrations.AddField("invitation", "expires", models.DateTimeField(blank=True, null=True)),
        migrations.RunPython(replace_links_to_unheard_whispers, migrations.RunPython.noop),
    ]
