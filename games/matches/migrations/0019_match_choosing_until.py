from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0018_policies"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="choosing_until",
            field=models.DateTimeField(null=True),
        ),
    ]
