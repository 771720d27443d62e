from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("combat", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="encounter",
            name="game",
            field=models.CharField(
                choices=[("la-rochelle", "La Rochelle"), ("old-world", "Old World")],
                default="la-rochelle",
                help_text="Its campaign's, kept here so that a page needs no query for it.",
                max_length=20,
            ),
        ),
    ]
