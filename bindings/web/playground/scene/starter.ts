// What a bare level is given to play with, and what any scene needs to be played.
import type { Level, Navmesh } from 'groundwork-mechanics';
import * as THREE from 'three';
import type { Placement } from '../level/survey';
import {
  heroOf,
  ownHoleOf,
  type Point,
  type Scene,
  type SceneLevel,
  type SceneThing,
} from './format';

const rounded = (value: number) => Number(value.toFixed(3));
const pointOf = ({ x, y, z }: THREE.Vector3Like): Point => [rounded(x), rounded(y), rounded(z)];
const PLAYABLE = { buffer_time: 0.15, steps_off_ledges: true };

/** Along x and z from the anchor, the height of the centre, and the size. */
const CRATES = [
  [-0.45, 0, 0.4, 0.8],
  [0.45, 0.1, 0.35, 0.7],
  [0, 0.9, 0.25, 0.5],
  [-0.4, 0, 1.1, 0.6],
] as const;

/** A body of the size that suits a placement. */
export const bodyParams = (scale: number) => ({
  radius: rounded(Math.max(0.3 * scale, 0.03)),
  height: rounded(1.8 * scale),
  step_height: rounded(0.4 * scale),
});

/** The things of the program's preview, on the same anchors, without its script. */
export function starterScene(
  level: SceneLevel,
  { anchors, scale, bodyScale: body, eye, target, sunBearing }: Placement,
): Scene {
  const near = (anchor: Point, x: number, y: number, z: number) =>
    pointOf(new THREE.Vector3(x, y, z).add(new THREE.Vector3(...anchor)));
  const facing = new THREE.Vector3(...anchors.apex)
    .sub(new THREE.Vector3(...anchors.start))
    .setY(0)
    .normalize();
  const [reach, depth] = [3.3 * scale, 1.3 * body];
  return {
    version: 2,
    level,
    camera: { position: near(eye, 0, 0, 0), target: near(target, 0, 0, 0) },
    look: { sun_bearing: sunBearing },
    fire: {
      flame_radius: rounded(Math.max(0.36 * body, 0.05)),
      flame_height: rounded(Math.max(1.1 * body, 0.05)),
    },
    chain: { teams: 3 },
    characters: [
      {
        name: 'hero',
        position: near(anchors.start, 0, 0, 0),
        facing: pointOf(facing),
        team: 4,
        params: { ...PLAYABLE, ...bodyParams(body) },
      },
    ],
    targets: [anchors.firstDummy, anchors.secondDummy].map((anchor) => ({
      position: near(anchor, 0, 1.1 * body, 0),
      params: { radius: rounded(0.3 * body) },
    })),
    props: CRATES.map(([x, z, y, size]) => ({
      position: near(anchors.crates, x * scale, (y + 0.01) * scale, z * scale),
      size: rounded(size * scale),
      fuel: 6,
    })),
    holes: [
      {
        name: 'pit',
        position: near(anchors.hole, 0, 0, 0),
        params: { radius: rounded(Math.max(0.9 * scale, 0.05)) },
      },
    ],
    grass: [
      {
        min: near(anchors.bend, -reach, -depth, -reach),
        max: near(anchors.bend, reach, depth, reach),
        round: true,
        params: {
          density: Math.min(Math.round(30 / body ** 2), 1000),
          height: rounded(Math.max(0.6 * body, 0.02)),
        },
      },
    ],
  };
}

/** Gives a scene with no character or no hole one, on the floor near its action. */
export function addPlayer(scene: Scene, level: Level, navmesh: Navmesh): void {
  const focus = heroOf(scene)?.position ??
    scene.camera?.target ??
    scene.camera?.path?.[0]?.target ??
    scene.holes?.[0]?.position ?? [0, 0, 0];
  const add = (list: SceneThing[], name: string, aside: number, more: SceneThing) => {
    const near = navmesh.nearest([focus[0] + aside, focus[1], focus[2] + 2], 1000)?.position;
    const floor = near && level.raycast({ ...near, y: near.y + 0.5 }, { ...near, y: near.y - 1 });
    if (near) list.push({ name, position: pointOf(floor?.position ?? near), ...more });
  };
  if (!heroOf(scene) && !scene.time_limit)
    add((scene.characters ??= []), 'the player', 0, { params: { ...PLAYABLE } });
  if (!ownHoleOf(scene)) add((scene.holes ??= []), 'the player’s hole', 3.5, {});
}
