"""Flat, rectangular islands, painted with materials that lie flush with each other."""

from solids import band

UNDERSIDE = [(0, -0.45), (0.5, -1.3), (0.2, -3), (0.22, -5.5), (0.55, -8.5), (0.9, -11)]


def add_painted_floor(model, coats):
    """`coats` are (material, x0, z0, x1, z1), each over those before it. The first covers all."""
    xs = sorted({round(x, 3) for coat in coats for x in (coat[1], coat[3])})
    zs = sorted({round(z, 3) for coat in coats for z in (coat[2], coat[4])})
    cells = {}
    for material, x0, z0, x1, z1 in coats:
        for i in range(xs.index(round(x0, 3)), xs.index(round(x1, 3))):
            for k in range(zs.index(round(z0, 3)), zs.index(round(z1, 3))):
                cells[i, k] = material
    for i, k in sorted(cells):
        if (i, k) not in cells:
            continue
        material, i1, k1 = cells[i, k], i + 1, k + 1
        while cells.get((i, k1)) == material:
            k1 += 1
        while all(cells.get((i1, row)) == material for row in range(k, k1)):
            i1 += 1
        for cell in [(column, row) for column in range(i, i1) for row in range(k, k1)]:
            del cells[cell]
        model.add_floor(material, xs[i], zs[k], xs[i1], zs[k1])


def rim(x0, z0, x1, z1, pitch):
    """Points around a rectangle, about `pitch` apart."""
    corners = [(x0, z0), (x1, z0), (x1, z1), (x0, z1)]
    points = []
    for (ax, az), (bx, bz) in zip(corners, corners[1:] + corners[:1]):
        count = max(1, round((abs(bx - ax) + abs(bz - az)) / pitch))
        points += [(ax + (bx - ax) * i / count, az + (bz - az) * i / count) for i in range(count)]
    return points


def add_underside(model, top, area, rng, depth=1):
    """The rock that hangs under a floor, with a lip of the material `top`."""
    x0, z0, x1, z1 = area
    middle_x, middle_z = (x0 + x1) / 2, (z0 + z1) / 2
    edge = rim(x0, z0, x1, z1, 2.7)
    first = len(model.vertices) + 1
    model.vertices += [(x, 0, z) for x, z in edge]
    upper = range(first, first + len(edge))
    for level, (inset, y) in enumerate(UNDERSIDE):
        lower = range(upper.stop, upper.stop + len(edge))
        for x, z in edge:
            # The first loops draw in by metres, and the deep ones by a share of the island.
            share = inset if level > 2 else 2 * inset / min(x1 - x0, z1 - z0)
            share += rng.uniform(0, 0.07) * (level > 0)
            drop = y * (depth if level else 1) + rng.uniform(-0.4, 0.4) * (level > 0)
            model.vertices.append((x + (middle_x - x) * share, drop, z + (middle_z - z) * share))
        model.faces.setdefault("cliff" if level else top, []).extend(band(upper, lower))
        upper = lower
    model.vertices.append((middle_x, -12.5 * depth, middle_z))
    model.faces["cliff"] += [(upper[i - 1], upper[i], upper.stop) for i in range(len(upper))]


def add_island(model, coats, rng, depth=1):
    add_painted_floor(model, coats)
    add_underside(model, coats[0][0], coats[0][1:], rng, depth)
