"""What is built on the island. Heights are multiples of a course of stone."""

import math

from solids import box, extrude_x, extrude_z, lathe, place

COURSE = 0.4
FOOTING = -0.4  # Everything that stands on the ground goes down to here.
PODIUM = 1.2
UPPER = 5.6


def arch(middle, width, floor, spring):
    """An opening's outline, from left to right, to cut into the foot of a wall's."""
    radius = width / 2
    angles = (math.pi * i / 8 for i in range(9))
    curve = [(middle - radius * math.cos(a), spring + radius * math.sin(a)) for a in angles]
    return [(middle - radius, floor)] + curve + [(middle + radius, floor)]


def broken_wall(start, end, floor, tops, arches=()):
    """An outline whose top steps through `tops`, with (middle, width, spring) doorways."""
    outline = [(start, floor)]
    for middle, width, spring in arches:
        outline += arch(middle, width, floor, spring)
    outline.append((end, floor))
    run = (end - start) / len(tops)
    for i, top in reversed(list(enumerate(tops))):
        if outline[-1][1] == top:
            outline.pop()
        else:
            outline.append((start + run * (i + 1), top))
        outline.append((start + run * i, top))
    return outline


def stairs(foot, floor, tread, steps):
    """An outline of steps 0.2 m high. A negative tread climbs the other way."""
    outline = [(foot, floor + FOOTING)]
    for i in range(steps):
        y = floor + 0.2 * (i + 1)
        outline += [(foot + tread * i, y), (foot + tread * (i + 1), y)]
    return outline + [(foot + tread * steps, floor + FOOTING)]


def add_pillar(model, x, y, z, tall, whole=True):
    profile = [(0.5, 0.15), (0.5, 0.32), (0.39, 0.42)]
    if whole:
        profile += [(0.33, tall - 0.55), (0.39, tall - 0.5), (0.5, tall - 0.18)]
        model.add("marble", *box(x - 0.54, y + tall - 0.2, z - 0.54, x + 0.54, y + tall, z + 0.54))
    else:
        profile += [(0.36, tall - 0.1), (0.2, tall)]
    model.add("marble", *place(lathe(profile, 12), (x, y, z)))
    model.add("marble", *box(x - 0.55, y - 0.2, z - 0.55, x + 0.55, y + 0.2, z + 0.55))


def add_lantern(model, x, y, z):
    post = [(0.36, -0.2), (0.36, 0.14), (0.17, 0.24), (0.15, 0.85), (0.33, 0.98), (0.33, 1.05)]
    model.add("marble", *place(lathe(post, 4), (x, y, z)))
    model.add("lamp", *place(lathe([(0.19, 1.03), (0.21, 1.35)], 4), (x, y, z)))
    model.add("roof", *place(lathe([(0.44, 1.33), (0.16, 1.52), (0.02, 1.72)], 4), (x, y, z)))


def add_banner(model, x, top, z, long):
    cloth = [(x - 0.4, top), (x - 0.4, top - long), (x, top - long + 0.35), (x + 0.4, top - long)]
    model.add("cloth", *extrude_z(cloth + [(x + 0.4, top)], z - 0.02, z + 0.03))
    model.add("wood", *box(x - 0.52, top - 0.04, z - 0.03, x + 0.52, top + 0.05, z + 0.07))


def add_temple(model):
    model.add("stone", *box(-6, FOOTING, -20, 9, PODIUM, -8.7))
    model.add("marble", *extrude_x(stairs(-6, 0, -0.45, 6), -3, 3))
    for side in (-1, 1):
        model.add("stone", *box(side * 2.98, FOOTING, -8.8, side * 3.9, PODIUM + 0.02, -6.6))
        add_lantern(model, side * 3.44, PODIUM, -7.1)

    # The hall: an arcade in front and a wall behind carry the upper floor.
    arcade = [(x, 2.4, 3.4) for x in (-3.5, 0, 3.5)]
    model.add("stone", *extrude_z(broken_wall(-5.6, 5.6, 1, [5.3], arcade), -12.6, -12))
    back = [8.8, 10, 10.4, 10.4, 10, 9.2, 8.4, 8.4, 7.2, 6.8]
    model.add("stone", *extrude_z(broken_wall(-5.6, 5.6, 1, back, [(0, 2.4, 3.4)]), -19.6, -19))
    west = broken_wall(-19.1, -12.5, 1, [8.4, 7.6, 6.8, 6.4, 6.4, 6], [(-15.8, 2.4, 3.4)])
    model.add("stone", *extrude_x(west, -5.55, -5))
    model.add("marble", *box(-5.9, UPPER - COURSE, -19.3, 6.2, UPPER, -11.7))
    add_pillar(model, 5.2, PODIUM, -15.8, 4.02)
    for x in (-1.75, 1.75):
        add_banner(model, x, 5, -12, 2.5)
    for x, tall in [(-4.9, 3.6), (-1.75, 3.6), (1.75, 3.6), (4.9, 1.5)]:
        add_pillar(model, x, UPPER, -12.5, tall, whole=tall > 3)
    model.add("marble", *box(-5.6, 9.18, -12.95, 2.6, 9.7, -12.05))
    gable = [(-5.8, 9.68), (2.2, 9.68), (1.6, 10.4), (0.9, 10.4), (0.6, 11.2), (0, 11.4)]
    model.add("stone", *extrude_z(gable, -12.8, -12.2))
    model.add("roof", *extrude_z([(-6.1, 9.55), (0.2, 11.42), (0.1, 11.66), (-6.2, 9.79)], -13.2, -11.8))

    # A flight with a sloping underside, so that no room is sealed inside it.
    flight = stairs(-10, PODIUM, -0.33, 22)[:-1] + [(-17.26, UPPER - 0.6), (-10.6, PODIUM + FOOTING)]
    model.add("marble", *extrude_x(flight, 6.3, 8.7))
    model.add("marble", *box(6.1, UPPER - COURSE + 0.02, -19.7, 10.2, UPPER - 0.002, -17.2))
    add_pillar(model, 8.2, PODIUM, -19, 4.04)


def add_tower(model, x, z):
    """Built of drums too low to stand in, so that no navmesh is baked inside it."""
    for i in range(4):
        radius, y = 2.5 - 0.08 * i, 1.4 * i
        model.add("stone", *place(lathe([(radius, y - 0.3), (radius, y + 1.2)], 12), (x, 0, z)))
    model.add("marble", *place(lathe([(2.3, 5), (2.9, 5.36), (2.9, UPPER)], 12), (x, 0, z)))
    for dx, dz in [(-1, -1), (-1, 1), (1, -1), (1, 1)]:
        add_pillar(model, x + 1.5 * dx, UPPER, z + 1.5 * dz, 3.6)
    model.add("marble", *place(lathe([(2.7, 9.18), (2.9, 9.6)], 12), (x, 0, z)))
    dome = [(2.6, 9.58), (2.45, 10.4), (1.9, 11.2), (1, 11.8), (0.2, 12.1), (0.03, 13.4)]
    model.add("roof", *place(lathe(dome, 12), (x, 0, z)))
    model.add("lamp", *place(lathe([(0.02, 8.1), (0.3, 8.55), (0.02, 9.2)], 6), (x, 0, z)))


def add_court(model):
    thin = broken_wall(7, 19, FOOTING, [3.2, 4.4, 4.8, 5.2, 5.2, 4.8, 4, 4, 2.8, 1.6], [(12, 2, 2)])
    model.add("stone", *extrude_z(thin, -2.075, -1.925))
    frame = arch(12, 1.96, FOOTING, 2)[::-1] + arch(12, 2.6, FOOTING, 2)
    model.add("marble", *extrude_z(frame, -2.14, -1.86))
    for x in (9.4, 14.6):
        add_banner(model, x, 3.7, -1.925, 2.2)

    model.add("stone", *box(-6.25, FOOTING, -5, -5.75, 0.68, 1))
    model.add("marble", *box(-6.32, 0.66, -5.07, -5.68, 0.8, 1.07))
    for x, z, tall in [(-3.5, -3, 4.4), (3.5, -3, 4.4), (-3.5, 1, 1.3), (-15, 12, 2.2)]:
        add_pillar(model, x, 0, z, tall, whole=tall > 3)
    model.add("marble", *place(lathe([(0.36, -1.1), (0.34, 1.1)], 12), (-16.6, 0.26, 13.6), 35, 90))
    for x, z in [(-2.6, 22.5), (2.6, 22.5), (0, 34.8)]:
        add_lantern(model, x, 0, z)


def add_ruin(model):
    add_temple(model)
    add_tower(model, 16.4, -17.6)
    add_court(model)
