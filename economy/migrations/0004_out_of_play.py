from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("economy", "0003_party_pots")]

    operations = [
        migrations.AddField(model_name="inventory", name="active", field=models.BooleanField(default=True)),
        migrations.AddField(model_name="shop", name="removed", field=models.BooleanField(default=False)),
    ]
