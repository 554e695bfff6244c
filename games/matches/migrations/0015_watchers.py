from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0013_remove_push_sessions")]

    operations = [
        migrations.AddField(model_name="match", name="watchers", field=models.JSONField(db_default=[]))
    ]
