"""Turns good JSON into nearly good JSON, which reaches deeper into a parser than noise does."""

import copy

ODD = [
    *(
        None,
        True,
        0,
        1,
        -1,
        3,
        10**30,
        0.5,
        1e308,
        "",
        "0",
        "red",
        "swap",
        "red-slap",
        "left",
        "\0",
        "\ud800",
    ),
    *("play", "draw", "slap", "slap_result", "penalty_draw", "time_up", "choose_color", "action", "ping"),
    *([], [[]], [None], ["red"], {}, {"type": []}, {"0": None}, {"type": "draw"}),
]
FIELDS = [
    "type",
    "card",
    "color",
    "target",
    "direction",
    "seat",
    "loser",
    "winner",
    "reshuffled",
    "ms",
    "id",
    "n",
]


def mutated(value, chance):
    holder = [copy.deepcopy(value)]
    for _ in range(chance.randint(1, 3)):
        parent, key = holder, 0
        while isinstance(child := parent[key], dict | list) and child and chance.random() < 0.9:
            parent, key = child, chance.choice(list(child) if isinstance(child, dict) else range(len(child)))
        how = chance.random()
        if how < 0.2 and parent is not holder:
            del parent[key]
        else:
            key = chance.choice(FIELDS) if how < 0.4 and isinstance(parent, dict) else key
            parent[key] = copy.deepcopy(chance.choice(ODD))
    return holder[0]
