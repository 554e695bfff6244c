from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_devices"),
    ]

    operations = [
        migrations.AddField(
            model_name="group",
            name="term_began_on",
            field=models.DateField(editable=False, null=True),
        ),
    ]
