from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0014_holds_and_recounting")]

    operations = [
        migrations.AddField(model_name="match", name="watchers", field=models.JSONField(db_default=[]))
    ]
