"""The causeway: squares of meadow, 16 m a side, that join along X and are streamed as tiles."""

import random

from ground import add_island
from land import lump
from props import pine, slab, tree
from solids import Model, box, place

HALF = 8


def add_verges(model, rng):
    for x in (-6, -1.5, 3.5):
        kind = rng.choice((pine(), pine(), tree("maple_leaves", rng.randrange(9))))
        model.add_model(
            kind, (x + rng.uniform(0, 2), -0.05, rng.uniform(-7, -5)), rng.uniform(0, 360)
        )
    for _ in range(3):
        radius = rng.uniform(0.35, 0.7)
        spot = (rng.uniform(-6, 6), 0.1, rng.uniform(5.5, 7))
        model.add("rock", *place(lump(radius, 0.75 * radius, rng), spot, rng.uniform(0, 360), 12))


def meadow_tile(seed):
    rng = random.Random(seed)
    model = Model()
    add_island(
        model, [("meadow", -HALF, -HALF, HALF, HALF), ("paving", -HALF, -1.5, HALF, 1.5)], rng, 0.7
    )
    add_verges(model, rng)
    return model


def rampart_tile():
    """A wall runs across it, with a gap 4 m wide over the path."""
    model = meadow_tile(8)
    for side in (-1, 1):
        model.add("stone", *box(6.6, -0.3, 2.9 * side, 7.4, 3.6, 7.99 * side))
        model.add("stone", *slab(1.3, -0.3, 4.4, 1.1, 7, 2.5 * side))
        model.add("marble", *slab(1.5, 4.35, 4.6, 1.3, 7, 2.5 * side))
        model.add("lamp", *slab(0.35, 4.55, 5, 0.35, 7, 2.5 * side))
    return model
