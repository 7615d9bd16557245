// Navmeshes from recast-navigation.
import { getNavMeshPositionsAndIndices, init, type NavMesh } from 'recast-navigation';
import { generateTiledNavMesh } from 'recast-navigation/generators';
import type { Level } from './level.js';
import { Navmesh } from './navmesh.js';
import { GroundworkError, wrongKind } from './runtime/error.js';
import { checkOptions } from './runtime/params.js';

export interface BakeOptions {
  /** How far the navmesh keeps from walls and ledges, in metres. @defaultValue 0.5 */
  agentRadius?: number;
  /** The least room under a ceiling, in metres. @defaultValue 2 */
  agentHeight?: number;
  /** The tallest step that is walked up, in metres. @defaultValue 0.4 */
  stepHeight?: number;
  /** The steepest ground that is walked on, in degrees. @defaultValue 45 */
  maxSlope?: number;
  /** Of Recast's grid, in metres. 0 is a third of the agent's radius. @defaultValue 0 */
  cellSize?: number;
}

/** The default, the least and the most of each option. */
const BAKE_RANGES = {
  agentRadius: [0.5, 0.03, 10],
  agentHeight: [2, 0.1, 50],
  stepHeight: [0.4, 0, 10],
  maxSlope: [45, 0, 85],
  cellSize: [0, 0, 10],
} as const;

const TILE_CELLS = 128;
const MAX_TILES = 1024;
const OFF_MESH_CONNECTION = 1;
/** What Recast calls ordinary ground, unless its generator has renamed it. */
const RECAST_WALKABLE = 63;

/** A copy of a navmesh that recast-navigation has built or loaded, with its areas. */
export function navmeshFromRecast(source: NavMesh): Navmesh {
  const areas: number[] = [];
  for (let t = 0; t < source.getMaxTiles(); t++) {
    const tile = source.getTile(t);
    for (let p = 0; p < (tile.header()?.polyCount() ?? 0); p++) {
      if (tile.polys(p).getType() === OFF_MESH_CONNECTION) continue;
      const area = tile.polys(p).areaAndType() & 0x3f;
      const count = tile.detailMeshes(p).triCount();
      areas.push(...Array<number>(count).fill(area === RECAST_WALKABLE ? 0 : area));
    }
  }
  const [positions, indices] = getNavMeshPositionsAndIndices(source);
  return new Navmesh({ positions, indices, areas });
}

function readOptions(options: BakeOptions): Required<BakeOptions> {
  const unknown = Object.keys(checkOptions(options)).find(
    (key) => !Object.hasOwn(BAKE_RANGES, key),
  );
  if (unknown) {
    const known = Object.keys(BAKE_RANGES).join(', ');
    throw new GroundworkError('invalid', unknown, `is not an option; there are ${known}`);
  }
  const entries = Object.entries(BAKE_RANGES).map(([key, [fallback, min, max]]) => {
    const value = options[key as keyof BakeOptions] ?? fallback;
    if (typeof value === 'number' && value >= min && value <= max) return [key, value];
    throw wrongKind(key, value, `from ${min} to ${max}`);
  });
  return Object.fromEntries(entries) as Required<BakeOptions>;
}

/** Recast walks only on triangles that face up, and a level's block from both sides. */
function upwardTriangles(level: Level): Float32Array {
  const { triangleCount, degenerateCount } = level.getInfo();
  const positions = new Float32Array(9 * (triangleCount - degenerateCount));
  for (let i = 0, at = 0; i < triangleCount && at < positions.length; i++) {
    const { a, b, c } = level.getTriangle(i);
    if (a.x === b.x && a.y === b.y && a.z === b.z) continue;
    const facesUp = (b.z - a.z) * (c.x - a.x) >= (b.x - a.x) * (c.z - a.z);
    for (const { x, y, z } of facesUp ? [a, b, c] : [a, c, b]) {
      positions.set([x, y, z], at);
      at += 3;
    }
  }
  return positions;
}

/**
 * Bakes a navmesh for a level. Recast's result may differ between its versions, so a networked game
 * bakes once and ships `navmesh.getTriangles()`.
 */
export async function bakeNavmesh(level: Level, options: BakeOptions = {}): Promise<Navmesh> {
  const { agentRadius, agentHeight, stepHeight, maxSlope, cellSize } = readOptions(options);
  const { min, max } = level.getInfo().bounds;
  const cell = Math.max(cellSize || agentRadius / 3, agentRadius / 64);
  const tilesOver = (length: number) => Math.ceil(length / cell / TILE_CELLS);
  if (tilesOver(max.x - min.x) * tilesOver(max.z - min.z) > MAX_TILES) {
    const size = `${Math.round(max.x - min.x)} by ${Math.round(max.z - min.z)} m`;
    const advice = 'if it is not in metres, scale it; if it is, raise cellSize';
    throw new GroundworkError('limit', 'cellSize', `is too fine for a level of ${size}: ${advice}`);
  }
  // Recast keeps a height in 13 bits, and the room above a floor in 8.
  const layer = Math.max(0.3 * cell, (max.y - min.y) / 8000, agentHeight / 200);
  const positions = upwardTriangles(level);
  const indices = Uint32Array.from({ length: positions.length / 3 }, (_, i) => i);

  await init();
  const baked = generateTiledNavMesh(positions, indices, {
    bounds: [
      [min.x, min.y - 0.75 * layer, min.z],
      [max.x + cell, max.y + layer, max.z + cell],
    ],
    tileSize: TILE_CELLS,
    cs: cell,
    ch: layer,
    walkableSlopeAngle: maxSlope + 0.05,
    walkableHeight: Math.max(Math.ceil(agentHeight / layer - 1e-3) - 1, 3),
    walkableClimb: Math.floor(stepHeight / layer + 1e-3),
    walkableRadius: Math.ceil(agentRadius / cell - 1e-3),
    maxEdgeLen: 0,
    maxSimplificationError: 1,
    minRegionArea: 4,
    detailSampleMaxError: 2,
    buildBvTree: false,
  });
  if (!baked.success)
    throw new GroundworkError('invalid', 'level', `was not baked: ${baked.error}`);
  try {
    return navmeshFromRecast(baked.navMesh);
  } finally {
    baked.navMesh.destroy();
  }
}
