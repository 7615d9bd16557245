import { LevelMethods } from './generated/calls.js';
import * as codecs from './generated/codecs.js';
import type { Hit, RayLike } from './generated/types.js';
import { check, errorAt, getArray, putArray } from './runtime/call.js';
import { reserve, scoped, wasm } from './runtime/memory.js';
import { putTaggedTriangles, type Triangles } from './runtime/triangles.js';

export interface LevelTriangles extends Triangles {
  /** One a triangle: the game's own numbers, from 0 to 255. */
  materials?: ArrayLike<number> | undefined;
}

/** Static triangles that answer rays, sweeps and nearest points. They block from both sides. */
export class Level extends LevelMethods {
  constructor(triangles: LevelTriangles) {
    super({
      create: (at) =>
        wasm.gw_level_create(...putTaggedTriangles(triangles, 'materials'), 0, at, errorAt),
    });
  }

  /** `raycast` for many rays in one call. */
  raycastMany(rays: readonly RayLike[]): (Hit | null)[] {
    return scoped(() => {
      const [raysAt, count] = putArray(codecs.ray, rays, 'rays');
      if (count === 0) return [];
      const hitsAt = reserve(count * codecs.hit.size);
      check(wasm.gw_level_raycast_range(this.address, raysAt, hitsAt, 0, count, errorAt));
      return getArray(codecs.hit, hitsAt, count);
    });
  }
}
