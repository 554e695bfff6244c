from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0015_table_names"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="has_head_start",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="has_high_contrast",
            field=models.BooleanField(db_default=False, default=False, verbose_name="high contrast"),
        ),
        migrations.AddField(
            model_name="player",
            name="has_large_print",
            field=models.BooleanField(db_default=False, default=False, verbose_name="large print"),
        ),
        migrations.AddField(
            model_name="player",
            name="has_more_time",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="needs_a_group",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="uses_one_switch",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AlterField(
            model_name="player",
            name="avatar",
            field=models.CharField(max_length=32, verbose_name="face"),
        ),
        migrations.AlterField(
            model_name="player",
            name="slap_for_me",
            field=models.BooleanField(
                default=False,
                help_text="You do not race. Luck decides if you take the card.",
                verbose_name="slap for me",
            ),
        ),
    ]
