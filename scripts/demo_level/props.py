"""The things that a hole eats and a fire burns. Each stands on its origin and faces +Z."""

import random

from land import lump
from solids import Model, box, extrude_x, lathe, place


def model_of(*pieces):
    """`pieces` are (material, solid)."""
    model = Model()
    for material, solid in pieces:
        model.add(material, *solid)
    return model


def slab(width, y0, y1, depth, x=0, z=0):
    return box(x - width / 2, y0, z - depth / 2, x + width / 2, y1, z + depth / 2)


def cone():
    return model_of(
        ("metal_orange", slab(0.36, 0, 0.04, 0.36)),
        ("metal_orange", lathe([(0.15, 0.03), (0.03, 0.55)], 8)),
        ("plaster_white", lathe([(0.112, 0.22), (0.082, 0.35)], 8)),
    )


def hydrant():
    body = [(0.19, 0), (0.19, 0.07), (0.13, 0.1), (0.13, 0.48), (0.17, 0.52), (0.05, 0.68)]
    arms = place(lathe([(0.06, -0.2), (0.06, 0.2)], 6), (0, 0.38, 0), roll=90)
    return model_of(("metal_red", lathe(body, 8)), ("metal_red", arms))


def litter_bin():
    return model_of(
        ("metal_green", lathe([(0.22, 0), (0.27, 0.7)], 8)),
        ("metal_dark", lathe([(0.3, 0.68), (0.3, 0.75), (0.12, 0.84)], 8)),
    )


def lamp_post():
    pole = [(0.24, 0), (0.22, 0.25), (0.08, 0.42), (0.055, 2.75)]
    return model_of(
        ("metal_dark", lathe(pole, 6)),
        ("lamp", lathe([(0.11, 2.73), (0.19, 3.08)], 6)),
        ("metal_dark", lathe([(0.25, 3.06), (0.02, 3.28)], 6)),
    )


def bench():
    legs = [("metal_dark", slab(0.08, 0, 0.4, 0.5, x)) for x in (-0.6, 0.6)]
    return model_of(
        ("wood_light", slab(1.5, 0.38, 0.46, 0.5)),
        ("wood_light", slab(1.5, 0.44, 0.88, 0.07, z=-0.22)),
        *legs,
    )


def parasol():
    return model_of(
        ("plaster_white", lathe([(0.42, 0), (0.42, 0.06), (0.05, 0.12), (0.04, 2)], 6)),
        ("wood_light", lathe([(0.5, 0.68), (0.5, 0.74)], 8)),
        ("cloth", lathe([(1, 1.85), (1, 1.92), (0.04, 2.35)], 8)),
    )


def bush():
    crown = lump(0.5, 0.42, random.Random(3))
    return model_of(("lime_leaves", place(crown, (0, 0.386, 0))))


def hay():
    bands = [("wood", slab(0.05, 0, 0.615, 0.73, x)) for x in (-0.28, 0.28)]
    return model_of(("straw_earth", slab(1.1, 0, 0.6, 0.7)), *bands)


def tree(leaves, seed):
    rng = random.Random(seed)
    return model_of(
        ("wood", lathe([(0.36, 0), (0.19, 0.3), (0.15, 2)], 6)),
        (leaves, place(lump(1.2, 1.05, rng), (0, 2.75, 0))),
    )


def pine():
    tiers = [(1.05, 0.9, 2.3), (0.82, 1.8, 3.2), (0.55, 2.7, 4.1)]
    return model_of(
        ("wood", lathe([(0.34, 0), (0.16, 0.25), (0.14, 1)], 6)),
        *[("cypress_leaves", lathe([(r, y0), (r / 5, y1)], 7)) for r, y0, y1 in tiers],
    )


def wheels(half_width, axles, radius):
    tyre = lathe([(radius, -0.11), (radius, 0.11)], 10)
    hub = lathe([(radius / 2, -0.12), (radius / 2, 0.12)], 6)
    # A wheel of ten sides stands on a flat, a little inside its radius.
    return [
        (material, place(solid, (x, radius * 0.951, z), roll=90))
        for material, solid in (("metal_tyre", tyre), ("plaster_white", hub))
        for x in (-half_width, half_width)
        for z in axles
    ]


def lights(half_width, y, half_length):
    return [
        (material, slab(0.28, y, y + 0.14, 0.04, x, z))
        for material, z in (("lamp", half_length), ("metal_red", -half_length))
        for x in (-half_width, half_width)
    ]


def car(paint):
    body = [(-1.55, 0.22), (1.55, 0.22), (1.55, 0.68), (0.85, 0.82), (-1.55, 0.82)]
    cabin = [(-1.25, 0.8), (0.8, 0.8), (0.35, 1.3), (-0.95, 1.3)]
    return model_of(
        (paint, extrude_x(body, -0.72, 0.72)),
        ("metal_glass", extrude_x(cabin, -0.64, 0.64)),
        (paint, box(-0.66, 1.28, -1, 0.66, 1.35, 0.4)),
        (paint, box(-0.655, 0.8, -0.36, 0.655, 1.3, -0.24)),
        *wheels(0.64, (-0.98, 0.98), 0.3),
        *lights(0.46, 0.48, 1.55),
    )


def bus():
    panes = [("metal_glass", slab(2.04, 1.3, 2, 0.85, z=-2.1 + 1.02 * i)) for i in range(5)]
    return model_of(
        ("metal_yellow", slab(2, 0.3, 2.25, 5.6)),
        ("plaster_white", slab(1.9, 2.23, 2.38, 5.4)),
        ("metal_glass", slab(1.7, 1.2, 2, 5.64)),
        *panes,
        *wheels(0.92, (-1.8, 1.8), 0.42),
        *lights(0.65, 0.62, 2.8),
    )


def windows(width, depth, floors, across, seed, first=0.95):
    """Panes on all four walls. A pane runs through the building, and shows on both sides."""
    rng = random.Random(seed)
    panes = []
    for floor in range(floors):
        y = first + 2.1 * floor
        for i in range(across):
            share = (i + 0.5) / across - 0.5
            for solid in (
                slab(0.7, y, y + 0.95, depth + 0.05, x=share * width),
                slab(width + 0.05, y, y + 0.95, 0.7, z=share * depth),
            ):
                panes.append(("window_glow" if rng.random() < 0.35 else "metal_glass", solid))
    return panes


def gabled(walls, roof, width, depth, eaves, rise, overhang=0.25):
    """Walls and a roof whose ridge runs along X."""
    half, out = depth / 2, depth / 2 + overhang
    section = [(-half, 0), (half, 0), (half, eaves), (0, eaves + rise), (-half, eaves)]
    low = eaves - overhang * rise / half - 0.02
    cover = [(-out, low), (0, eaves + rise - 0.02), (out, low)]
    cover += [(z, y + 0.2) for z, y in reversed(cover)]
    return [
        (walls, extrude_x(section, -width / 2, width / 2)),
        (roof, extrude_x(cover, -width / 2 - overhang, width / 2 + overhang)),
    ]


def house(walls, roof, seed):
    return model_of(
        *gabled(walls, roof, 4, 3.4, 2.5, 1.3),
        *windows(4.4, 3.4, 1, 2, seed)[::2],
        ("metal_glass", slab(4.05, 0.95, 1.9, 0.9)),
        ("wood", slab(0.8, 0, 1.8, 0.06, z=1.7)),
        ("stone", slab(0.45, 2.9, 4.2, 0.45, 1.1, -0.6)),
    )


def kiosk():
    awning = [(0.8, 1.95), (1.35, 1.68), (1.35, 1.74), (0.8, 2.05)]
    return model_of(
        ("metal_green", slab(1.9, 0, 2.1, 1.6)),
        ("window_glow", slab(1.5, 0.95, 1.7, 0.04, z=0.8)),
        ("cloth", extrude_x(awning, -0.95, 0.95)),
        ("plaster_white", lathe([(1.45, 2.08), (1.45, 2.16), (0.2, 2.6)], 4)),
    )


def flats(walls, floors, seed):
    top = 0.5 + 2.1 * floors
    return model_of(
        (walls, slab(4.8, 0, top, 4.8)),
        ("plaster_white", slab(5.05, top - 0.02, top + 0.25, 5.05)),
        ("concrete_road", slab(4.5, top + 0.2, top + 0.28, 4.5)),
        ("concrete_pavement", slab(1.4, top + 0.2, top + 1, 1.2, 0.9, -0.8)),
        ("wood", slab(1, 0, 1.95, 0.1, z=2.4)),
        *windows(4.5, 4.5 + 0.3, floors, 3, seed)[::2],
        *windows(4.5 + 0.3, 4.5, floors, 3, seed + 1)[1::2],
    )


def clock_tower():
    face = lathe([(0.95, -1.84), (0.95, 1.84)], 12)
    hands = [box(-1.87, 8.55, -0.06, 1.87, 9.35, 0.06), box(-1.87, 8.54, 0, 1.87, 8.66, 0.55)]
    return model_of(
        ("stone", slab(4.6, 0, 2.6, 4.6)),
        ("stone", slab(3.6, 2.5, 10.2, 3.6)),
        ("marble", slab(4.85, 2.5, 2.8, 4.85)),
        ("marble", slab(4, 10.1, 10.4, 4)),
        ("roof", lathe([(2.7, 10.35), (0.05, 13.4)], 4)),
        ("wood", slab(1.2, 0, 2, 4.66)),
        *windows(3.6, 3.6, 2, 1, 5, first=3.6),
        *[("window_glow", place(face, (0, 8.6, 0), yaw, 90)) for yaw in (0, 90)],
        *[("metal_dark", place(hand, (0, 0, 0), yaw)) for hand in hands for yaw in (0, 90)],
    )


def gate():
    """A palisade across a way that runs along X."""
    stake = lathe([(0.27, 0), (0.27, 2.9), (0.03, 3.4)], 6)
    return model_of(
        *[("wood_light", place(stake, (0, 0, 0.44 * i))) for i in range(-4, 5)],
        *[("wood", slab(0.6, y, y + 0.2, 3.9)) for y in (0.6, 2.1)],
    )


def wall():
    """A piece of wall across a way that runs along X."""
    top = [(2, 3.2), (0.8, 3.2), (0.8, 3.6), (-0.8, 3.6), (-0.8, 2.8), (-2, 2.8)]
    return model_of(("stone", extrude_x([(-2, 0), (2, 0)] + top, -0.3, 0.3)))


def rubble():
    return model_of(("stone", slab(0.55, 0, 0.45, 0.85)))


def raft():
    """A slab of turf that floats. Its top is at its origin."""
    rock = lathe([(0.2, -2), (1.7, -1.1), (2.6, -0.3)], 4)
    return model_of(("meadow", slab(4, -0.35, 0, 4)), ("cliff", rock))


def lift():
    """Its deck is at its origin."""
    posts = [
        ("metal_dark", slab(0.1, -0.2, 0.5, 0.1, x, z)) for x in (-1.2, 1.2) for z in (-1.2, 1.2)
    ]
    lamps = [("lamp", slab(0.14, 0.48, 0.64, 0.14, x, z)) for x in (-1.2, 1.2) for z in (-1.2, 1.2)]
    return model_of(("wood_light", slab(2.6, -0.22, 0, 2.6)), *posts, *lamps)


def all_props():
    return {
        "cone": cone(),
        "hydrant": hydrant(),
        "bin": litter_bin(),
        "lamp_post": lamp_post(),
        "bench": bench(),
        "parasol": parasol(),
        "bush": bush(),
        "hay": hay(),
        "lime": tree("lime_leaves", 1),
        "maple": tree("maple_leaves", 2),
        "pine": pine(),
        "car_red": car("metal_red"),
        "car_blue": car("metal_blue"),
        "car_yellow": car("metal_yellow"),
        "bus": bus(),
        "kiosk": kiosk(),
        "house_cream": house("plaster_cream", "roof_tiles", 1),
        "house_blue": house("plaster_blue", "roof", 4),
        "flats_rose": flats("plaster_rose", 3, 2),
        "flats_cream": flats("plaster_cream", 2, 7),
        "clock_tower": clock_tower(),
        "gate": gate(),
        "wall": wall(),
        "rubble": rubble(),
        "raft": raft(),
        "lift": lift(),
    }
