// The five mechanics. Each runs alone on a space, by its `step` and `events`; a world has those that
// its `systems` names.
import * as calls from './generated/calls.js';
import type { Navmesh } from './navmesh.js';
import { errorAt } from './runtime/call.js';
import { wasm } from './runtime/memory.js';
import { addressOf, addressOrNull, Owned, type Origin } from './runtime/resource.js';
import type { Space } from './space.js';

type Create = (space: number, at: number, errorAt: number) => number;

function originOn(space: Space | Owned, create: Create, navmesh: Navmesh | null = null): Origin {
  if (space instanceof Owned) return space;
  return {
    create: (at) => create(addressOf(space, 'gw_space', 'space'), at, errorAt),
    borrows: [space, navmesh],
  };
}

/** Fire that crawls over the level, and never through it. */
export class FireSystem extends calls.FireSystemMethods {
  constructor(space: Space) {
    super(originOn(space, wasm.gw_fire_system_create));
  }
}

/** Bolts that follow their ends, and chains that leap from target to target. */
export class LightningSystem extends calls.LightningSystemMethods {
  constructor(space: Space) {
    super(originOn(space, wasm.gw_lightning_system_create));
  }
}

/** Characters that walk on a navmesh and make jumps that never clip. */
export class JumpSystem extends calls.JumpSystemMethods {
  constructor(space: Space, navmesh: Navmesh | null) {
    const create: Create = (spaceAt, ...rest) =>
      wasm.gw_jump_system_create(spaceAt, addressOrNull(navmesh, 'gw_navmesh', 'navmesh'), ...rest);
    super(originOn(space, create, navmesh));
  }
}

/** Holes that slide over the ground and swallow rigid bodies. `groundwork-mechanics/rapier` brings those. */
export class HoleSystem extends calls.HoleSystemMethods {
  constructor(space: Space) {
    super(originOn(space, wasm.gw_hole_system_create));
  }
}

/** Grass in which every tuft remembers whether it is pressed, cut or burnt. */
export class GrassSystem extends calls.GrassSystemMethods {
  constructor(space: Space) {
    super(originOn(space, wasm.gw_grass_system_create));
  }
}
