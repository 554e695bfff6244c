from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0008_prizes"),
    ]

    operations = [
        migrations.CreateModel(
            name="ServiceStatus",
            fields=[
                ("service", models.CharField(max_length=8, primary_key=True, serialize=False)),
                ("worked_at", models.DateTimeField(null=True)),
                ("failed_at", models.DateTimeField(null=True)),
                ("cause", models.TextField(blank=True)),
            ],
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="name",
            field=models.CharField(
                blank=True, db_default="", default="", max_length=40, verbose_name="The site's name"
            ),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="outsiders_need_invitation",
            field=models.BooleanField(
                db_default=False,
                default=False,
                verbose_name="From the internet, signing up takes an invitation",
            ),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="set_up_at",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AlterField(
            model_name="sitesettings",
            name="announcement",
            field=models.CharField(
                blank=True,
                help_text="Everyone sees it at once, at the tables too.",
                max_length=300,
                verbose_name="Announcement",
            ),
        ),
        migrations.AlterField(
            model_name="sitesettings",
            name="guests_open",
            field=models.BooleanField(
                default=True,
                help_text="Those who are guests already can play on.",
                verbose_name="People can play with just a name",
            ),
        ),
        migrations.AlterField(
            model_name="sitesettings",
            name="lobby_open",
            field=models.BooleanField(
                default=True,
                help_text="Groups keep their own.",
                verbose_name="Strangers can meet at public tables",
            ),
        ),
        migrations.AlterField(
            model_name="sitesettings",
            name="new_matches_open",
            field=models.BooleanField(
                default=True,
                help_text="Switch off before maintenance. Running matches go on.",
                verbose_name="New matches can start",
            ),
        ),
        migrations.AlterField(
            model_name="sitesettings",
            name="signups_open",
            field=models.BooleanField(
                default=True,
                help_text="Your invitation link works anyway, and a group's adults can add children.",
                verbose_name="People can sign up",
            ),
        ),
    ]
