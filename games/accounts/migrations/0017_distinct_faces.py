"""Gives each managed child a colour and an accessory, and so too a player who shares a face on a device.

Everyone keeps their animal.
"""

from collections import defaultdict
from typing import Any

from django.db import migrations

COLORS = "red", "blue", "yellow", "green", "purple", "orange", "pink", "black"
ACCESSORIES = "hat", "glasses", "bow", "flower", "headphones", "scarf", "cone", "mask"
# Every pair once, in an order where neighbours share neither part.
OUTFITS = [f"{COLORS[each % 8]}-{ACCESSORIES[(each + each // 8) % 8]}" for each in range(64)]


def dress(player: Any, taken: set[str], first: int) -> None:
    animal = player.avatar.partition("-")[0]
    faces = (f"{animal}-{OUTFITS[(first + step) % len(OUTFITS)]}" for step in range(len(OUTFITS)))
    player.avatar = next((face for face in faces if face not in taken), player.avatar)


def give_faces(apps: Any, schema_editor: Any) -> None:
    Player, Login = apps.get_model("accounts", "Player"), apps.get_model("accounts", "Login")
    players = {each.pk: each for each in Player.objects.only("avatar", "managed_by").order_by("avatar", "pk")}
    before = {pk: each.avatar for pk, each in players.items()}
    classes, devices, crowds_of = (defaultdict[Any, list[Any]](list) for _each in range(3))
    for child in (each for each in players.values() if each.managed_by_id):
        classmates = classes[child.managed_by_id]
        dress(child, {each.avatar for each in classmates}, child.managed_by_id * 11 + len(classmates))
        classmates.append(child)
        crowds_of[child.pk].append(classmates)
    for device, pk in Login.objects.filter(logged_out_at=None).values_list("device", "player"):
        devices[device].append(players[pk])
        crowds_of[pk].append(devices[device])
    for pk, crowds in sorted(crowds_of.items(), reverse=True):
        taken = {each.avatar for crowd in crowds for each in crowd if each.pk != pk}
        if players[pk].avatar in taken:
            dress(players[pk], taken, pk)
    changed = [each for pk, each in players.items() if each.avatar != before[pk]]
    Player.objects.bulk_update(changed, ["avatar"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0016_needs")]

    operations = [migrations.RunPython(give_faces, migrations.RunPython.noop)]
