import { NavmeshMethods } from './generated/calls.js';
import { errorAt } from './runtime/call.js';
import { wasm } from './runtime/memory.js';
import { putTaggedTriangles, type Triangles } from './runtime/triangles.js';

export interface NavmeshTriangles extends Triangles {
  /** One a triangle, from 0 to 31. 0 is ordinary ground. */
  areas?: ArrayLike<number> | undefined;
}

/** The triangles on which a character may stand. `groundwork-mechanics/recast` bakes one from a level. */
export class Navmesh extends NavmeshMethods {
  constructor(triangles: NavmeshTriangles) {
    super({
      create: (at) =>
        wasm.gw_navmesh_create(...putTaggedTriangles(triangles, 'areas'), 0, at, errorAt),
    });
  }
}
