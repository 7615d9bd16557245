"""Closed, outward-wound solids, and a model that writes them as OBJ."""

import math


class Model:
    def __init__(self):
        self.vertices = []
        self.faces = {}

    def add(self, material, vertices, triangles):
        """Adds one closed solid. `material` is a name, or a list with one a triangle."""
        names = [material] * len(triangles) if isinstance(material, str) else material
        inside_out = signed_volume(vertices, triangles) < 0
        first = len(self.vertices) + 1
        self.vertices += vertices
        for name, triangle in zip(names, triangles):
            corners = reversed(triangle) if inside_out else triangle
            self.faces.setdefault(name, []).append([first + corner for corner in corners])

    def add_floor(self, material, x0, z0, x1, z1, y=0):
        """Adds one rectangle that faces up."""
        first = len(self.vertices) + 1
        self.vertices += [(x0, y, z0), (x0, y, z1), (x1, y, z1), (x1, y, z0)]
        self.faces.setdefault(material, []).extend(
            [[first, first + 1, first + 2], [first, first + 2, first + 3]]
        )

    def add_model(self, other, position, yaw=0):
        first = len(self.vertices)
        self.vertices += place((other.vertices, None), position, yaw)[0]
        for material, faces in other.faces.items():
            self.faces.setdefault(material, []).extend([first + i for i in face] for face in faces)

    def obj(self, name, material_file, material_order):
        lines = ["# Made by scripts/demo_level/make.py.", f"mtllib {material_file}", f"o {name}"]
        lines += ["v " + " ".join(f"{round(x, 3) + 0.0:g}" for x in v) for v in self.vertices]
        for material in filter(self.faces.__contains__, material_order):
            lines.append(f"usemtl {material}")
            lines += ["f {} {} {}".format(*face) for face in self.faces[material]]
        return "\n".join(lines) + "\n"


def signed_volume(vertices, triangles):
    total = 0
    for triangle in triangles:
        (ax, ay, az), (bx, by, bz), (cx, cy, cz) = (vertices[i] for i in triangle)
        total += ax * (by * cz - bz * cy) + ay * (bz * cx - bx * cz) + az * (bx * cy - by * cx)
    return total / 6


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def triangulate(outline):
    """Clips the ears of a simple polygon. The triangles wind as the outline does."""
    area = sum(turn((0, 0), outline[i - 1], outline[i]) for i in range(len(outline)))
    sign = math.copysign(1, area)
    left = list(range(len(outline)))

    def is_ear(ear):
        a, b, c = (outline[i] for i in ear)
        others = (outline[i] for i in left if i not in ear)
        return sign * turn(a, b, c) > 1e-6 and not any(
            min(sign * turn(*edge, p) for edge in ((a, b), (b, c), (c, a))) > -1e-6 for p in others
        )

    triangles = []
    while len(left) > 2:
        corners = ((left[i - 2], left[i - 1], left[i]) for i in range(len(left)))
        ear = min(filter(is_ear, corners), key=lambda e: math.dist(outline[e[0]], outline[e[2]]))
        triangles.append(ear)
        left.remove(ear[1])
    return triangles


def band(lower, upper):
    """The triangles between two loops of vertex indices."""
    triangles = []
    for i in range(len(lower)):
        triangles += [(lower[i - 1], lower[i], upper[i]), (lower[i - 1], upper[i], upper[i - 1])]
    return triangles


def loft(loops, cap=None):
    """Joins loops of equal length. `cap` triangulates both ends; by default they are convex."""
    size = len(loops[0])
    cap = cap or [(0, i, i + 1) for i in range(1, size - 1)]
    indices = [range(k * size, (k + 1) * size) for k in range(len(loops))]
    triangles = [(c, b, a) for a, b, c in cap]
    triangles += [tuple(indices[-1][i] for i in triangle) for triangle in cap]
    for lower, upper in zip(indices, indices[1:]):
        triangles += band(lower, upper)
    return [point for loop in loops for point in loop], triangles


def extrude_z(outline, z0, z1):
    """An outline of (x, y) points."""
    return loft([[(x, y, z) for x, y in outline] for z in (z0, z1)], triangulate(outline))


def extrude_x(outline, x0, x1):
    """An outline of (z, y) points."""
    return loft([[(x, y, z) for z, y in outline] for x in (x0, x1)], triangulate(outline))


def box(x0, y0, z0, x1, y1, z1):
    return extrude_z([(x0, y0), (x1, y0), (x1, y1), (x0, y1)], z0, z1)


def lathe(profile, sides, roughness=lambda: 1):
    """Turns (radius, y) points about the Y axis. `roughness` scales each vertex's radius."""

    def point(radius, y, side):
        angle = math.tau * (side + 0.5) / sides
        radius *= roughness()
        return radius * math.cos(angle), y, radius * math.sin(angle)

    return loft([[point(radius, y, side) for side in range(sides)] for radius, y in profile])


def place(solid, position, yaw=0, roll=0):
    """Rolls about Z, turns about Y, then moves. Angles are in degrees."""

    def rotate(a, b, degrees):
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return a * cos - b * sin, a * sin + b * cos

    def move(x, y, z):
        x, y = rotate(x, y, roll)
        z, x = rotate(z, x, yaw)
        return x + position[0], y + position[1], z + position[2]

    vertices, triangles = solid
    return [move(*vertex) for vertex in vertices], triangles
