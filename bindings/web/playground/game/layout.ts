// Where things stand at the start: set out for the demo level, and worked out for any other.
import type { Level, Navmesh, NavPoint } from 'groundwork';
import * as THREE from 'three';
import type { PropKind } from './props';

export interface Layout {
  start: THREE.Vector3;
  /** Of the camera about the player, in radians; 0 looks along -z. */
  yaw: number;
  /** Of the camera from overhead, in radians. */
  tilt: number;
  hole: THREE.Vector3;
  /** Each at the middle of its foot. */
  props: [PropKind, THREE.Vector3][];
  meadow: { box: THREE.Box3; materials?: number[] };
}

const at = (x: number, y: number, z: number) => new THREE.Vector3(x, y, z);

/** The level's one material on which grass grows. */
export const MEADOW = 1;

function pyramid(foot: THREE.Vector3, rows: number): Layout['props'] {
  return Array.from({ length: rows }).flatMap((_, row) =>
    Array.from({ length: rows - row }, (_, i): Layout['props'][0] => [
      'crate',
      at(0.76 * (i + (row - rows + 1) / 2), 0.7 * row, 0).add(foot),
    ]),
  );
}

function each(kind: PropKind, places: [number, number][]): Layout['props'] {
  return places.map(([x, z]) => [kind, at(x, 0, z)]);
}

export const DEMO_LAYOUT: Layout = {
  start: at(0, 0, 11),
  yaw: 0,
  tilt: 1.3,
  hole: at(4.6, 0, 10),
  meadow: { box: new THREE.Box3(at(-27, -1, -27), at(27, 6, 36)), materials: [MEADOW] },
  props: [
    ...each('dummy', [
      [-1.6, 1.5],
      [1.8, 0],
      [-0.6, -2.8],
      [4.6, 1.6],
      [-4.6, 5],
      [-8, 7],
      [-11, 4.5],
      [12, -4.5],
    ]),
    ...each('ball', [
      [6.4, 11.6],
      [7.2, 9.2],
      [6.6, 13.4],
      [8.4, 12.6],
      [5.8, 7.4],
    ]),
    ...each('parcel', [
      [6.2, 10.4],
      [7, 10.9],
      [7.8, 10.2],
      [5.2, 12.4],
      [4.8, 7.9],
      [7.6, 7.6],
      [9, 11.2],
      [9.6, 13.6],
    ]),
    ...each('barrel', [
      [9.4, 8.6],
      [10.2, 9.2],
      [10.3, 8.1],
      [5.2, 4.2],
      [11.6, 12.4],
      [12.3, 13],
      [8.6, 0],
    ]),
    ...pyramid(at(7.6, 0, 4.6), 4),
    ...pyramid(at(12.6, 0, 10.4), 3),
    ...each('chest', [
      [11.4, 5.6],
      [13.2, 6.6],
      [15.2, 12],
      [10.4, 1.4],
    ]),
    ...each('hut', [
      [14.6, 2.4],
      [16.4, 8.6],
    ]),
    ...each('house', [[18.4, 3.4]]),
  ],
};

/** The middles of the largest island's triangles. */
function largestIsland(navmesh: Navmesh): THREE.Vector3[] {
  const areas = Array.from({ length: navmesh.getInfo().islandCount }, (_, i) =>
    navmesh.getIslandArea(i),
  );
  const largest = areas.indexOf(areas.reduce((a, b) => Math.max(a, b), 0));
  return navmesh
    .getTriangles()
    .filter(({ island }) => island === largest)
    .map(({ a, b, c }) => new THREE.Vector3().copy(a).add(b).add(c).divideScalar(3));
}

const around = (angle: number, distance: number) =>
  at(-Math.sin(angle), 0, -Math.cos(angle)).multiplyScalar(distance);
const COMPASS = Array.from({ length: 8 }, (_, i) => (i * Math.PI) / 4);
const ROOM = 8;
const CANDIDATES = 200;

/** Puts everything on the most open and level ground of the level's largest island. */
export function layoutFor(level: Level, navmesh: Navmesh): Layout {
  const island = largestIsland(navmesh);
  const spacing = Math.ceil(island.length / CANDIDATES);
  const places = island.flatMap((point, i) =>
    i % spacing ? [] : (navmesh.nearest(point, 1) ?? []),
  );
  const shortfall = (from: NavPoint, angle: number) => {
    const to = navmesh.walk(from, around(angle, ROOM));
    return to ? to.distance + Math.abs(to.position.y - from.position.y) : ROOM;
  };
  const crowding = (from: NavPoint) =>
    COMPASS.reduce((sum, angle) => sum + shortfall(from, angle) ** 2, 0);
  const [centre] = places.sort((a, b) => crowding(a) - crowding(b));
  if (!centre) throw new Error('it has nowhere to stand; is it in metres, with +Y up?');

  const lengthwise = (angle: number) =>
    shortfall(centre, angle) + shortfall(centre, angle + Math.PI);
  const yaw = COMPASS.reduce((best, angle) =>
    lengthwise(angle) < lengthwise(best) ? angle : best,
  );
  const spot = (angle: number, distance: number) => {
    const { position } = navmesh.walk(centre, around(yaw + angle, distance)) ?? centre;
    const floor = level.raycast(at(0, 0.5, 0).add(position), at(0, -1, 0).add(position));
    return new THREE.Vector3().copy(floor?.position ?? position);
  };
  const start = spot(0, 0);
  const hole = spot(-1.3, 2.6);
  const props: Layout['props'] = [];
  const kinds: PropKind[] = ['dummy', 'parcel', 'crate', 'ball', 'barrel', 'parcel'];
  for (let i = 0; i < 30; i++) {
    const foot = spot(0.5 - 2.2 * ((i * 0.618) % 1), 3.5 + 0.17 * i);
    const isFree = [start, hole, ...props.map(([, other]) => other)].every(
      (other) => other.distanceTo(foot) > 1.2,
    );
    if (isFree) props.push([kinds[i % kinds.length] ?? 'crate', foot]);
  }
  const meadow = spot(1.2, 5);
  const box = new THREE.Box3().setFromCenterAndSize(meadow, at(10, 3, 10));
  return { start, yaw, tilt: 1.15, hole, props, meadow: { box } };
}
