from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0016_push_for_each_player")]

    operations = [
        migrations.AddField(
            model_name="joinrequest", name="device", field=models.CharField(db_default="", max_length=12)
        )
    ]
