from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("economy", "0004_out_of_play")]

    operations = [
        migrations.AddField(model_name="campaigngoods", name="in_every_shop", field=models.BooleanField(default=True)),
    ]
