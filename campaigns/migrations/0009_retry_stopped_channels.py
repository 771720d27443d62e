from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import Q


def retry(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """These may have been stopped by a fault that was not theirs. One that is really dead stops again at its next notice."""
    doubtful = Q(service="email") | Q(trouble="rejected") | Q(service="telegram", thread="1")
    channels = apps.get_model("campaigns", "Channel").objects.using(schema_editor.connection.alias)
    channels.filter(doubtful, stopped=True).update(stopped=False, trouble="", status=0)


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0008_invitation_expires")]

    operations = [migrations.RunPython(retry, migrations.RunPython.noop)]
