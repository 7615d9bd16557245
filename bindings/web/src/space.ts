import { SpaceMethods } from './generated/calls.js';
import * as codecs from './generated/codecs.js';
import { tables } from './generated/tables.js';
import type { ConfigOptions, PartId, PoseLike } from './generated/types.js';
import type { Level } from './level.js';
import { check, errorAt, put } from './runtime/call.js';
import { reserve, scoped, view, wasm } from './runtime/memory.js';
import { putParams } from './runtime/params.js';
import { addressOf, addressOrNull, Owned } from './runtime/resource.js';
import { uint32 } from './runtime/values.js';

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

  /** Adds a door, a lift or the like. `shape` is its triangles, about the part's origin. */
  addPart(shape: Level, pose: PoseLike): PartId {
    return scoped(() => {
      const shapeAt = addressOf(shape, 'gw_level', 'shape');
      const partAt = reserve(4);
      check(
        wasm.gw_part_add(this.address, shapeAt, put(codecs.pose, pose, 'pose'), partAt, errorAt),
      );
      this.borrow(shape);
      return uint32.read(view(), partAt);
    });
  }
}
