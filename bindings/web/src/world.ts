import { WorldMethods } from './generated/calls.js';
import { tables } from './generated/tables.js';
import type { ConfigOptions } from './generated/types.js';
import type { Level } from './level.js';
import type { Navmesh } from './navmesh.js';
import { errorAt } from './runtime/call.js';
import { wasm } from './runtime/memory.js';
import { checkOptions, putParams, resolveParams } from './runtime/params.js';
import { addressOrNull, Owned } from './runtime/resource.js';
import { Space } from './space.js';
import { FireSystem, GrassSystem, HoleSystem, JumpSystem, LightningSystem } from './systems.js';

export interface WorldOptions extends ConfigOptions {
  /** Where characters stand. A world without characters needs none. */
  navmesh?: Navmesh | null | undefined;
}

/**
 * Steps all five mechanics at a fixed tick, applies the rules between them, and can be saved,
 * restored and hashed. Use its systems freely, but leave stepping them to it.
 */
export class World extends WorldMethods {
  readonly space = this.#own(Space, wasm.gw_world_space);
  readonly fire = this.#own(FireSystem, wasm.gw_world_fire);
  readonly lightning = this.#own(LightningSystem, wasm.gw_world_lightning);
  readonly jump = this.#own(JumpSystem, wasm.gw_world_jump);
  readonly hole = this.#own(HoleSystem, wasm.gw_world_hole);
  readonly grass = this.#own(GrassSystem, wasm.gw_world_grass);
  /** Steps a second. */
  readonly tickRate: number;

  constructor(level: Level | null, options: WorldOptions = {}) {
    const { navmesh = null, ...config } = checkOptions(options);
    const create = (at: number) =>
      wasm.gw_world_create(
        addressOrNull(level, 'gw_level', 'level'),
        addressOrNull(navmesh, 'gw_navmesh', 'navmesh'),
        putParams(tables.config, config),
        0,
        at,
        errorAt,
      );
    super({ create, borrows: [level, navmesh] });
    this.tickRate = resolveParams(tables.config, config).tickRate;
  }

  /** The moment that is drawn with `alpha`, in seconds. */
  get time(): number {
    return Math.max(this.tick - 1 + this.alpha, 0) / this.tickRate;
  }

  /** Each of these classes takes an Owned in place of its first argument. */
  #own<Part>(Class: new (...given: never[]) => Part, find: (world: number) => number): Part {
    return new Class(new Owned(this, find(this.address)) as never);
  }
}
