import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models

import common.ids


def mark_all_read(apps: Apps, schema_editor: object) -> None:
    """Or an upgrade would show years of play as news."""
    entries = apps.get_model("campaigns", "LogEntry").objects
    if newest := entries.order_by("id").values_list("id", flat=True).last():
        apps.get_model("campaigns", "Member").objects.update(read_up_to=newest)


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_old_world"),
    ]

    operations = [
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=common.ids.new_id, editable=False, max_length=12, primary_key=True, serialize=False
                    ),
                ),
                ("title", models.CharField(max_length=80)),
                ("shared", models.BooleanField(default=False)),
                ("shelved", models.BooleanField(default=False)),
                ("picture_key", models.CharField(blank=True, max_length=12)),
                ("version", models.CharField(default=common.ids.new_id, max_length=12)),
                ("text", models.TextField(blank=True)),
                ("words", models.TextField(blank=True)),
            ],
        ),
        migrations.CreateModel(
            name="NotePicture",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("webp", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Wording",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("prose", models.TextField()),
                ("written", models.DateTimeField()),
            ],
        ),
        migrations.AddField(
            model_name="logentry",
            name="aside",
            field=models.BooleanField(default=False, help_text="It is out of character."),
        ),
        migrations.AddField(
            model_name="logentry",
            name="edited",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="logentry",
            name="hearers",
            field=models.ManyToManyField(
                help_text="Of a whisper, its author among them.", related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="logentry",
            name="markdown",
            field=models.BooleanField(default=False, help_text="Prose from before the journal is plain text."),
        ),
        migrations.AddField(
            model_name="logentry",
            name="revision",
            field=models.PositiveIntegerField(default=0, help_text="Goes up whenever it must be shown anew."),
        ),
        migrations.AddField(
            model_name="logentry",
            name="speaker",
            field=models.CharField(blank=True, help_text="The character in whose name it is said.", max_length=60),
        ),
        migrations.AddField(
            model_name="logentry",
            name="whispered_to",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="logentry",
            name="words",
            field=models.TextField(
                blank=True, help_text="What search looks in. If empty, it is filled at the next start."
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="read_up_to",
            field=models.PositiveBigIntegerField(default=0, help_text="The id of the last entry read in the journal."),
        ),
        migrations.AlterField(
            model_name="logentry",
            name="audience",
            field=models.CharField(
                choices=[("all", "All"), ("gm", "Gm"), ("players", "Players"), ("whisper", "Whisper")],
                default="all",
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="logentry",
            index=models.Index(condition=models.Q(("audience", "whisper")), fields=["campaign", "id"], name="whispers"),
        ),
        migrations.AddField(
            model_name="note",
            name="announcement",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="campaigns.logentry"
            ),
        ),
        migrations.AddField(
            model_name="note",
            name="author",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="note",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="notes", to="campaigns.campaign"
            ),
        ),
        migrations.AddField(
            model_name="notepicture",
            name="note",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE, related_name="picture", to="campaigns.note"
            ),
        ),
        migrations.AddField(
            model_name="wording",
            name="entry",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="wordings", to="campaigns.logentry"
            ),
        ),
        migrations.RunPython(mark_all_read, migrations.RunPython.noop),
    ]
