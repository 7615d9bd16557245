import { Level, Navmesh, World } from 'groundwork-mechanics';

/** Two triangles on a corner and its two edges. */
export function quad(corner, along, across) {
  const at = (a, b) => corner.map((x, i) => x + a * along[i] + b * across[i]);
  return [at(0, 0), at(0, 1), at(1, 0), at(1, 0), at(0, 1), at(1, 1)].flat();
}

export const FLOOR = quad([-20, 0, -20], [40, 0, 0], [0, 0, 40]);
/** With no thickness, right across the floor at x = 3. */
export const WALL = quad([3, 0, -20], [0, 6, 0], [0, 0, 40]);

export function flatWorld(triangles = FLOOR, options = {}) {
  const [level, navmesh] = [new Level({ positions: triangles }), new Navmesh({ positions: FLOOR })];
  const world = new World(level, { navmesh, ...options });
  level.dispose();
  navmesh.dispose();
  return world;
}

/** Steps a world or a system, and returns all the events. */
export function run(stepped, ticks, afterEach = () => {}) {
  return Array.from({ length: ticks }).flatMap(() => {
    stepped.step();
    afterEach();
    return stepped.events();
  });
}

export const ofType = (events, wanted) => events.filter(({ type }) => type === wanted);
