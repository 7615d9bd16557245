import { SpaceMethods } from './generated/calls.js';
import { tables } from './generated/tables.js';
import type { ConfigOptions } from './generated/types.js';
import type { Level } from './level.js';
import { errorAt } from './runtime/call.js';
import { wasm } from './runtime/memory.js';
import { putParams } from './runtime/params.js';
import { addressOrNull, Owned } from './runtime/resource.js';

/** A level as it stands now, with its movable parts and the targets in it. A world has its own. */
export class Space extends SpaceMethods {
  /** `level` may be `null`, for a space with no static geometry. */
  constructor(level: Level | null, config?: ConfigOptions) {
    const create = (at: number) =>
      wasm.gw_space_create(
        addressOrNull(level, 'gw_level', 'level'),
        putParams(tables.config, config),
        0,
        at,
        errorAt,
      );
    super(level instanceof Owned ? level : { create, borrows: [level] });
  }
}
