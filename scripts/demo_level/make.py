#!/usr/bin/env python3
"""Writes the demo level, a ruin on a floating island: scenes/demo.obj and scenes/demo.mtl."""

import random
from pathlib import Path

from land import add_land
from ruin import add_ruin
from solids import Model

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
}


def main():
    model = Model()
    add_land(model, random.Random(7))
    add_ruin(model)
    scenes = Path(__file__).resolve().parents[2] / "scenes"
    (scenes / "demo.obj").write_text(model.obj("demo.mtl", MATERIALS))
    entries = ("newmtl {}\nKd {} {} {}\n".format(name, *rgb) for name, rgb in MATERIALS.items())
    (scenes / "demo.mtl").write_text("\n".join(entries))


if __name__ == "__main__":
    main()
