#!/usr/bin/env python3
"""Writes the levels and models under scenes/, and scenes/town.json."""

import json
import random
from pathlib import Path

from causeway import meadow_tile, rampart_tile
from farm import farm_level
from land import add_land
from props import all_props
from ruin import add_ruin
from solids import Model
from town import town_level, town_scene

SCENES = Path(__file__).resolve().parents[2] / "scenes"

# Linear colours. The renderer picks a pattern by the words in each name.
MATERIALS = {
    "meadow": (0.085, 0.16, 0.04),
    "paving": (0.36, 0.31, 0.27),
    "yard_paving": (0.36, 0.26, 0.19),
    "cliff": (0.25, 0.18, 0.16),
    "rock": (0.27, 0.26, 0.27),
    "stone": (0.5, 0.38, 0.26),
    "marble": (0.6, 0.54, 0.46),
    "roof": (0.05, 0.26, 0.26),
    "wood": (0.13, 0.075, 0.045),
    "cloth": (0.45, 0.035, 0.04),
    "cypress_leaves": (0.035, 0.11, 0.055),
    "maple_leaves": (0.52, 0.12, 0.06),
    "lamp": (1, 0.36, 0.07),
    "lawn_turf": (0.13, 0.26, 0.055),
    "lime_leaves": (0.13, 0.3, 0.05),
    "sand": (0.52, 0.4, 0.24),
    "yard_earth": (0.3, 0.22, 0.14),
    "straw_earth": (0.62, 0.44, 0.12),
    "concrete_road": (0.085, 0.09, 0.11),
    "concrete_pavement": (0.42, 0.39, 0.36),
    "plaster_white": (0.8, 0.77, 0.7),
    "plaster_cream": (0.74, 0.58, 0.34),
    "plaster_blue": (0.3, 0.47, 0.62),
    "plaster_rose": (0.62, 0.27, 0.21),
    "roof_tiles": (0.42, 0.1, 0.05),
    "wood_light": (0.36, 0.19, 0.08),
    "wood_planks": (0.38, 0.2, 0.085),
    "wood_shingles": (0.25, 0.125, 0.055),
    "metal_dark": (0.035, 0.045, 0.06),
    "metal_tyre": (0.015, 0.015, 0.018),
    "metal_glass": (0.035, 0.09, 0.15),
    "metal_red": (0.6, 0.04, 0.03),
    "metal_orange": (0.85, 0.2, 0.02),
    "metal_yellow": (0.82, 0.52, 0.04),
    "metal_green": (0.04, 0.24, 0.13),
    "metal_blue": (0.04, 0.19, 0.6),
    "window_glow": (0.3, 0.19, 0.07),
}


def ruin_level():
    model = Model()
    add_land(model, random.Random(7))
    add_ruin(model)
    return model


def write_materials(path, names):
    entries = ("newmtl {}\nKd {} {} {}\n".format(name, *MATERIALS[name]) for name in names)
    path.write_text("\n".join(entries))


def write_level(stem, name, model):
    """With a material file of its own, so that the two can be copied anywhere."""
    (SCENES / f"{stem}.obj").write_text(model.obj(name, f"{stem}.mtl", MATERIALS))
    write_materials(SCENES / f"{stem}.mtl", filter(model.faces.__contains__, MATERIALS))


def write_models(models):
    folder = SCENES / "models"
    folder.mkdir(exist_ok=True)
    write_materials(folder / "models.mtl", MATERIALS)
    for name, model in models.items():
        (folder / f"{name}.obj").write_text(model.obj(name, "models.mtl", MATERIALS))


def write_scene(path, scene):
    """Lays it out as the program does, with a thing a line."""

    def text(value):
        if isinstance(value, list):
            return "[\n" + ",\n".join(f"    {json.dumps(entry)}" for entry in value) + "\n  ]"
        return json.dumps(value)

    lines = (f'  "{key}": {text(value)}' for key, value in scene.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main():
    write_level("demo", "ruin", ruin_level())
    write_level("town", "town", town_level())
    write_level("farm", "farm", farm_level())
    tiles = {"meadow": meadow_tile(1), "grove": meadow_tile(4), "rampart": rampart_tile()}
    write_models(all_props() | tiles)
    write_scene(SCENES / "town.json", town_scene())


if __name__ == "__main__":
    main()
