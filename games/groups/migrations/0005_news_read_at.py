import django.db.models.functions.datetime
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("groups", "0004_group_table_key"),
    ]

    operations = [
        migrations.AddField(
            model_name="membership",
            name="news_read_at",
            field=models.DateTimeField(db_default=django.db.models.functions.datetime.Now()),
        ),
    ]
