from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0006_terms"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="bot_delay_ms",
            field=models.SmallIntegerField(db_default=450, default=450),
        ),
        migrations.AddField(
            model_name="player",
            name="is_little",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="For a child who cannot read yet: larger cards, no clock, a voice and suggestions.",
                verbose_name="little player",
            ),
        ),
    ]
