"""The farm: a wooden house beside a stone one, on a yard where fire, water and lightning meet."""

import random

from ground import add_island
from land import add_cypress, add_maple, lump
from props import gabled, model_of, slab
from solids import Model, box, extrude_x, place


def cottage(walls, roof, trim):
    panes = [("window_glow", slab(0.7, 1.1, 1.9, 0.12, x, 2)) for x in (-1.5, 1.5)]
    frames = [(trim, slab(0.95, 0.98, 2.02, 0.09, x, 2)) for x in (-1.5, 1.5)]
    corners = [(trim, slab(0.26, 0, 2.6, 0.26, x, z)) for x in (-2.42, 2.42) for z in (-1.92, 1.92)]
    door = ("wood", slab(1, 0, 2, 0.12, z=2))
    return model_of(*gabled(walls, roof, 5, 4, 2.7, 1.7), door, *panes, *frames, *corners)


def wooden_house():
    """Its boards and its rows of shingles stand a little proud, to catch the light."""
    model = cottage("wood_planks", "wood_shingles", "wood_shingles")
    for i in range(4):
        model.add("wood_light", *slab(5.04, 0.3 + 0.6 * i, 0.6 + 0.6 * i, 4.04))
    for side in (-1, 1):
        for i in range(3):
            rows = (0.35 + 0.7 * i, 0.7 + 0.7 * i)
            top = [(side * z, 4.6 - 0.85 * z) for z in rows]
            under = [(z, y - 0.1) for z, y in reversed(top)]
            model.add("wood_planks", *extrude_x(top + under, -2.74, 2.74))
    return model


def add_fence(model, x0, x1, z):
    count = round((x1 - x0) / 1.6)
    for i in range(count + 1):
        model.add("wood", *slab(0.14, -0.2, 1.05, 0.14, x0 + (x1 - x0) * i / count, z))
    for y in (0.4, 0.8):
        model.add("wood", *box(x0, y, z - 0.03, x1, y + 0.11, z + 0.03))


def farm_level():
    rng = random.Random(3)
    model = Model()
    add_island(model, [("meadow", -5, -15, 31, 13), ("yard_earth", 2, -8, 25, 8)], rng)
    model.add_model(wooden_house(), (14, 0, -4))
    model.add_model(cottage("stone", "roof", "marble"), (20.6, 0, -4))
    model.add("stone", *slab(0.6, 3.2, 5.1, 0.6, 22, -4.7))
    add_fence(model, 1.5, 9.5, -8.6)
    for x, z, tall in (
        (9, -12, 7),
        (11, -13, 5.4),
        (26.5, -10, 7.5),
        (28.5, -7, 5.5),
        (19, -12.5, 6.4),
    ):
        add_cypress(model, x, z, tall, rng)
    add_maple(model, 2.5, -11.5, 0.9, rng)
    for x, z, radius in ((0, -3, 0.8), (-1, -1.8, 0.45), (27.5, 3, 0.7), (5, 10.5, 0.5)):
        model.add(
            "rock", *place(lump(radius, 0.75 * radius, rng), (x, 0.1, z), rng.uniform(0, 360), 12)
        )
    return model
