"""The island: its ground, cliffs, trees and rocks. North is -Z."""

import math

from solids import band, lathe, place

HALF = 28  # Cells of 1 m from the middle of the ground's grid to its edge.
COURT = (-6, -9, 7, 3)  # x0, z0, x1, z1
PATH = (-2, 3, 2, 24)
YARD = (4, -2, 21, 16)
HILL = (-17, -11, 12.5, 4.2)  # x, z, radius, height
CLIFF = [(1.01, -0.5), (0.97, -1.3), (0.98, -3.5), (0.86, -6.5), (0.66, -11), (0.3, -17)]


def height(x, z):
    hill_x, hill_z, radius, top = HILL
    t = min(1, max(0, (radius - math.hypot(x - hill_x, z - hill_z)) / (radius - 2)))
    return top * t * t * (3 - 2 * t)


def shore(angle):
    """How far the island reaches in a direction."""
    squareness = (abs(math.cos(angle)) ** 2.7 + abs(math.sin(angle)) ** 2.7) ** (-1 / 2.7)
    return 25.6 * squareness + 0.8 * math.sin(5 * angle + 1) + 0.45 * math.sin(11 * angle)


def within(area, x, z):
    return area[0] <= x <= area[2] and area[1] <= z <= area[3]


def ground_material(x, z):
    if within(COURT, x, z) or within(PATH, x, z):
        return "paving"
    return "yard_paving" if within(YARD, x, z) else "meadow"


def ground_point(x, z, rng):
    """Squeezes the square grid's outer cells into the shore, and loosens those on the hill."""
    distance = math.hypot(x, z)
    reach = shore(math.atan2(z, x))
    inner = reach - 2.5
    if distance > inner:
        square = distance * HALF / max(abs(x), abs(z))
        scale = (inner + (distance - inner) / (square - inner) * (reach - inner)) / distance
        x, z = x * scale, z * scale
    elif height(x, z) > 0.1 and distance < inner - 1.5:
        x, z = x + rng.uniform(-0.22, 0.22), z + rng.uniform(-0.22, 0.22)
    return x, 0 if within(COURT, x, z) else height(x, z), z


def add_ground(model, rng):
    def index(x, z):
        return (z + HALF) * (2 * HALF + 1) + x + HALF

    span = range(-HALF, HALF + 1)
    vertices = [ground_point(x, z, rng) for z in span for x in span]
    triangles, materials = [], []
    for z in span[:-1]:
        for x in span[:-1]:
            a, b, c, d = index(x, z), index(x + 1, z), index(x + 1, z + 1), index(x, z + 1)
            # Diagonals point away from the middle, so that squeezing folds no triangle over.
            triangles += [(a, b, c), (a, c, d)] if (x < 0) == (z < 0) else [(a, b, d), (b, c, d)]
            materials += [ground_material(x + 0.5, z + 0.5)] * 2

    side = span[:-1]
    loop = [index(i, -HALF) for i in side] + [index(HALF, i) for i in side]
    loop += [index(-i, HALF) for i in side] + [index(-HALF, -i) for i in side]
    edge = [vertices[i] for i in loop]
    for level, (scale, drop) in enumerate(CLIFF):
        lower = range(len(vertices), len(vertices) + len(edge))
        vertices += cliff_loop(edge, scale, drop, rng)
        triangles += band(lower, loop)
        materials += ["cliff" if level else "meadow"] * (2 * len(edge))
        loop = lower
    vertices.append((0, -23, 0))
    triangles += [(loop[i], loop[i - 1], len(vertices) - 1) for i in range(len(loop))]
    model.add(materials + ["cliff"] * len(loop), vertices, triangles)


def cliff_loop(edge, scale, drop, rng):
    """A copy of the shore, lower down, broken into buttresses."""
    run = 7
    rough = min(1, -drop / 3.5)
    knots = [(rng.uniform(-0.07, 0.04), rng.uniform(-0.9, 0.9)) for _ in range(len(edge) // run)]
    points = []
    for i, (x, y, z) in enumerate(edge):
        before, after, t = knots[i // run - 1], knots[i // run], i % run / run
        out, up = (rough * (a + (b - a) * t) for a, b in zip(before, after))
        points.append((x * (scale + out), y * (1 - rough) + drop + up, z * (scale + out)))
    return points


def lump(radius, tall, rng):
    rings = [(0.4, -0.92), (0.88, -0.5), (1, 0.05), (0.8, 0.6), (0.3, 0.97)]
    return lathe([(r * radius, y * tall) for r, y in rings], 7, lambda: rng.uniform(0.86, 1.12))


def add_cypress(model, x, z, tall, rng):
    foot = (x, height(x, z), z)
    model.add("wood", *place(lathe([(0.2, -0.6), (0.13, 1.2)], 6), foot))
    rings = [(0.4, 0.1), (0.85, 0.22), (0.9, 0.4), (0.66, 0.64), (0.35, 0.84), (0.03, 1)]
    crown = lathe([(r * tall / 6.5, y * tall) for r, y in rings], 7, lambda: rng.uniform(0.85, 1.1))
    model.add("cypress_leaves", *place(crown, foot, rng.uniform(0, 360)))


def add_maple(model, x, z, size, rng):
    y = height(x, z)
    trunk = [(0.5, -0.6), (0.3, 0.3), (0.22, 1.6), (0.26, 3.6)]
    model.add("wood", *place(lathe([(r * size, h * size) for r, h in trunk], 7), (x, y, z)))
    model.add("maple_leaves", *place(lump(1.7 * size, 1.1 * size, rng), (x, y + 4.7 * size, z)))
    for i in range(5):
        yaw = 72 * i + rng.uniform(-20, 20)
        bough = lathe([(0.13 * size, 0), (0.07 * size, 2 * size)], 5)
        model.add("wood", *place(bough, (x, y + 2.2 * size, z), yaw, -50))
        tuft = lump(rng.uniform(1, 1.35) * size, 0.8 * size, rng)
        tuft = place(tuft, (1.7 * size, rng.uniform(3.5, 4.1) * size, 0))
        model.add("maple_leaves", *place(tuft, (x, y, z), yaw))


def add_islet(model, position, radius, rng):
    turf = lathe([(radius, -0.4), (radius * 0.97, 0)], 11)
    # The turf's underside lies inside the rock, so that no floor is left between them.
    rock = [(0.08, -1.7), (0.45, -1.05), (0.8, -0.5), (0.88, -0.2 / radius)]
    rock = lathe([(r * radius, y * radius) for r, y in rock], 11, lambda: rng.uniform(0.88, 1.06))
    model.add("meadow", *place(turf, position))
    model.add("cliff", *place(rock, position))


def add_land(model, rng):
    add_ground(model, rng)
    for x, z, tall in [(-8.5, -19, 8), (-10.5, -21, 6.2), (11, -23, 7), (21, -12, 7.5),
                       (22.5, -8.5, 5.6), (23.5, 4, 6), (23.3, 8, 4.8),
                       (-23.5, 1, 5.5), (-5, -23, 6.5)]:
        add_cypress(model, x, z, tall, rng)
    for x, z, size in [(-17.5, -12, 1.25), (17.5, -7, 0.85), (-20, 17, 0.8)]:
        add_maple(model, x, z, size, rng)
    for x, z, radius in [(-13, -6.5, 0.9), (-12, -5.6, 0.5), (-21, -5, 1.1), (-12.5, -16, 1),
                         (-22.5, 10, 0.9), (-9, 22, 0.8), (-7.8, 22.6, 0.45), (9, 21.5, 1),
                         (10.4, 22, 0.55), (18, 19, 0.8), (23, -3, 0.7)]:
        rock = lump(radius, radius * 0.75, rng)
        model.add("rock", *place(rock, (x, height(x, z) + 0.1, z), rng.uniform(0, 360), 12))
    add_islet(model, (0, 0, 33), 3.6, rng)
