// Holes in a Rapier world.
import * as RAPIER from '@dimforge/rapier3d-compat';
import type { HoleSystem } from '../systems.js';
import { RapierHost } from './host.js';

export * from './host.js';

/** A `RapierHost` on the `@dimforge/rapier3d-compat` that this package finds. */
export class RapierHoles extends RapierHost {
  constructor(physics: RAPIER.World, holes: HoleSystem) {
    super(RAPIER, physics, holes);
  }
}
