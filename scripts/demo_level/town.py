"""The town: nine blocks between roads, and the scene that fills them for a match of holes."""

import random

from ground import add_island
from solids import Model, box

BLOCK = 15  # The side of a block, its pavement included.
ROAD = 5
PITCH = BLOCK + ROAD
HALF = 1.5 * BLOCK + 2 * ROAD  # From the middle to the outer edge of the ring road.
EDGE = HALF + 1.5
ROADS = (-1.5 * PITCH, -0.5 * PITCH, 0.5 * PITCH, 1.5 * PITCH)
PLAN = (("flats", "flats", "homes"), ("homes", "square", "cars"), ("park", "homes", "park"))
BLOCKS = [(PITCH * (i - 1), PITCH * (k - 1), PLAN[k][i]) for k in range(3) for i in range(3)]


def square(material, x, z, half):
    return material, x - half, z - half, x + half, z + half


def road_markings():
    coats = []
    for road in ROADS:
        for block in (-PITCH, 0, PITCH):
            strips = [
                (block + d - 0.7, road - 0.08, block + d + 0.7, road + 0.08) for d in (-3, 0, 3)
            ]
            if abs(road) < PITCH:
                strips += [
                    (block + end - 0.9, road + d - 0.25, block + end + 0.9, road + d + 0.25)
                    for end in (-6.4, 6.4)
                    for d in (-1.8, -0.9, 0, 0.9, 1.8)
                ]
            for x0, z0, x1, z1 in strips:
                coats += [("plaster_white", x0, z0, x1, z1), ("plaster_white", z0, x0, z1, x1)]
    return coats


def town_level():
    coats = [square("concrete_pavement", 0, 0, EDGE), square("concrete_road", 0, 0, HALF)]
    inner = {"square": "yard_paving", "cars": "concrete_road", "flats": "paving"}
    for x, z, use in BLOCKS:
        coats.append(square("concrete_pavement", x, z, BLOCK / 2))
        coats.append(square(inner.get(use, "lawn_turf"), x, z, BLOCK / 2 - 1.5))
        if use == "park":
            coats += [
                ("sand", x - 6, z - 0.7, x + 6, z + 0.7),
                ("sand", x - 0.7, z - 6, x + 0.7, z + 6),
            ]
        if use == "cars":
            coats += [
                ("plaster_white", x + bay - 0.05, z + row - 1.8, x + bay + 0.05, z + row + 1.8)
                for bay in (-5.5, -3.3, -1.1, 1.1, 3.3, 5.5)
                for row in (-3.8, 3.8)
            ]
    model = Model()
    add_island(model, coats + road_markings(), random.Random(5), depth=1.6)
    near, far = EDGE - 0.5, EDGE - 0.01
    for x0, z0, x1, z1 in (
        (-far, -far, far, -near),
        (-far, near, far, far),
        (-far, -near, -near, near),
        (near, -near, far, near),
    ):
        model.add("stone", *box(x0, -0.3, z0, x1, 1.2, z1))
    return model


class Layout:
    def __init__(self):
        self.rng = random.Random(11)
        self.props = []

    def put(self, model, x, z, yaw=0):
        prop = {"file": f"models/{model}.obj", "position": [round(x, 2), 0, round(z, 2)]}
        if yaw % 360:
            prop["rotation"] = [0, round(yaw % 360), 0]
        self.props.append(prop)

    def any_of(self, models, x, z, yaw=None):
        self.put(self.rng.choice(models), x, z, self.rng.uniform(0, 360) if yaw is None else yaw)

    def pavement(self, x, z):
        for (dx, dz), (ax, az) in (
            ((0, 1), (1, 0)),
            ((1, 0), (0, -1)),
            ((0, -1), (-1, 0)),
            ((-1, 0), (0, 1)),
        ):
            for along, models in (
                (-7, ["lamp_post"]),
                (-2.4, ["bin", "hydrant"]),
                (0, ["lamp_post"]),
                (2.4, ["bin", "hydrant"]),
            ):
                self.any_of(models, x + 7 * dx + along * ax, z + 7 * dz + along * az, 0)

    def homes(self, x, z):
        for dx in (-3.1, 3.1):
            self.any_of(["house_cream", "house_blue"], x + dx, z - 3.3, 180)
            self.any_of(["house_cream", "house_blue"], x + dx, z + 2.4, 0)
            for bush in (-1.7, 1.7):
                self.any_of(["bush"], x + dx + bush, z + 5.2)
        self.any_of(["pine"], x, z - 0.45)

    def flats(self, x, z):
        self.put("flats_rose", x - 3, z - 3)
        self.put("flats_cream", x + 3, z - 3)
        self.put("kiosk", x + 4.4, z + 2.6)
        self.any_of(["lime"], x - 4.6, z + 2)
        for dx, dz in ((-2, 2.2), (0.9, 2.2), (-3.4, 4.7), (-0.5, 4.7), (2.3, 4.7)):
            self.put("parasol", x + dx, z + dz)

    def square(self, x, z):
        self.put("clock_tower", x, z)
        for sx, sz in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
            self.any_of(["maple"], x + 4.7 * sx, z + 4.7 * sz)
            self.put("bench", x + 1.6 * sx, z + 4.8 * sz, 90 - 90 * sz)
            self.put("bench", x + 4.8 * sx, z + 1.6 * sz, 90 * sx)

    def cars(self, x, z):
        for row in (-3.8, 3.8):
            for bay in self.rng.sample((-4.4, -2.2, 0, 2.2, 4.4), 4):
                self.any_of(CARS, x + bay, z + row, self.rng.choice((0, 180)))
        for i in range(9):
            self.put("cone", x - 4.8 + 1.2 * i, z + 0.35 * (-1) ** i)

    def park(self, x, z):
        for sx, sz in ((-1, -1), (-1, 1), (1, -1), (1, 1)):
            self.any_of(["lime", "maple", "pine"], x + 4.5 * sx, z + 4.5 * sz)
            self.any_of(["lime", "pine"], x + 2.1 * sx, z + 2.9 * sz)
            self.put("bench", x + 4 * sx, z + 1.2 * sz, 90 + 90 * sz)
            for dx, dz in ((1.4, 5.3), (2.6, 5.3), (5.3, 2.5)):
                self.any_of(["bush"], x + dx * sx, z + dz * sz)

    def traffic(self):
        lanes = [
            (road, block, across)
            for road in ROADS
            for block in (-PITCH, 0, PITCH)
            for across in (0, 1)
        ]
        for index, (road, block, across) in enumerate(lanes):
            side = self.rng.choice((-1, 1))

            def spot(along, out):
                return (block + along, road + out) if across else (road + out, block + along)

            yaw = 90 * across + 90 - 90 * side * (1 if across else -1)
            self.any_of(
                ["bus"] if index % 8 == 3 else CARS, *spot(self.rng.uniform(-2, 2), 1.3 * side), yaw
            )
            if abs(road) > PITCH:
                for i in range(5):
                    self.put("cone", *spot(1.1 * i - 2.2, -1.3 * side))


CARS = ["car_red", "car_blue", "car_yellow"]
COATS = ["#d8574a", "#3f7fc4", "#e8b93e", "#54a86a", "#b46fd0", "#e9e2d2"]
HOLES = (
    ("You", "#de8cff", -1, 1),
    ("Gulp", "#ff7a45", 1, 1),
    ("Maw", "#4fd6c2", -1, -1),
    ("Sinkhole", "#ffd447", 1, -1),
)


def pedestrians(rng):
    spots = [
        (x + dx, z + dz)
        for x, z, _ in BLOCKS
        for dx, dz in ((-4.5, 6.6), (6.6, 4.5), (4.5, -6.6), (-6.6, -4.5))
    ]
    body = {"height": 1.5, "radius": 0.25}
    return [
        {
            "position": [x, 0, z],
            "color": rng.choice(COATS),
            "bot": True,
            "speed": 2.8,
            "params": body,
        }
        for x, z in spots
    ]


def town_scene():
    layout = Layout()
    for x, z, use in BLOCKS:
        layout.pavement(x, z)
        getattr(layout, use)(x, z)
    layout.traffic()
    params = {"radius": 0.7, "growth": 0.17, "max_radius": 5.5, "depth": 4, "suction": 12}
    params |= {"swallow_ratio": 1.15, "swallow_overhang": 0.4, "respawn_time": 3}
    holes = [
        {
            "name": name,
            "position": [10 * x, 0, 10 * z],
            "color": color,
            "bot": True,
            "params": params,
        }
        for name, color, x, z in HOLES
    ]
    return {
        "version": 2,
        "level": "town.obj",
        "seed": 4,
        "duration": 90,
        "poster": 50,
        "time_limit": 90,
        "camera": {"position": [10, 26, 44], "target": [0, 0, 5], "fov": 42},
        "kill_height": -40,
        "look": {"time": "day"},
        "holes": holes,
        "characters": pedestrians(layout.rng),
        "props": layout.props,
    }
