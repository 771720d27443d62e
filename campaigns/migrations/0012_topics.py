from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0011_encounter_id")]

    operations = [migrations.AlterField("broadcast", "topic", models.CharField(max_length=60, unique=True))]
