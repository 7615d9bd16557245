// A scene as its file has it: the keys of docs/scenes.md that the page honours.
import type { ImportOptions } from '../level/model';
import type { Point } from '../level/survey';
import type { Params } from './params';

export type { Point };
export type Place = Point | string;

export const KINDS = [
  'tiles',
  'parts',
  'characters',
  'targets',
  'props',
  'holes',
  'grass',
] as const;
export type Kind = (typeof KINDS)[number];

export interface SceneThing {
  name?: string;
  position?: Point;
  rotation?: Point;
  facing?: Point;
  velocity?: Point;
  size?: Point | number;
  shape?: 'box' | 'sphere' | 'capsule' | 'cylinder';
  file?: string;
  scale?: number;
  material?: string;
  color?: string | Point;
  team?: number;
  health?: number;
  worth?: number;
  fuel?: number | Params;
  absent?: boolean;
  stops?: string[];
  on?: string;
  travel?: Point;
  speed?: number;
  wait?: number;
  bot?: boolean;
  min?: Point;
  max?: Point;
  round?: boolean;
  materials?: string[];
  params?: { stages?: Params[]; [name: string]: unknown };
}

export interface Action {
  at?: number;
  do: string;
  who?: string;
  from?: Place;
  to?: Place;
  position?: Point;
  normal?: Point;
  direction?: Point;
  velocity?: Point;
  radius?: number;
  duration?: number;
  speed?: number;
  stage?: number;
  liquid?: 'oil' | 'water';
  group?: string;
  params?: Params;
}

export interface Shot {
  position?: Point;
  target?: Point;
}

export interface SceneMaterial {
  flammability?: number;
  fuel?: number;
  conducts?: boolean;
  grass?: boolean;
  color?: string | Point;
}

export type SceneLevel = ImportOptions & {
  file: string;
  navmesh?: string;
  bake_min?: Point;
  bake_max?: Point;
};

export const GROUP_KEYS = [
  'rules',
  'fire',
  'bolt',
  'chain',
  'fire_system',
  'lightning_system',
] as const;
export type GroupKey = (typeof GROUP_KEYS)[number];

export interface Scene
  extends Partial<Record<Kind, SceneThing[]>>, Partial<Record<GroupKey, Params>> {
  version: 1 | 2;
  /** A file may give the path alone. */
  level: SceneLevel;
  seed?: number;
  time_limit?: number;
  camera?: Shot & { path?: Shot[] };
  look?: { sun_bearing?: number };
  materials?: Record<string, SceneMaterial>;
  config?: Params;
  bake?: Record<string, number>;
  script?: Action[];
}

export const sizeOf = ({ size = 1 }: SceneThing): Point =>
  typeof size === 'number' ? [size, size, size] : size;

/** The character that the player is. A timed round has none. */
export const heroOf = (scene: Scene): SceneThing | undefined =>
  scene.time_limit ? undefined : scene.characters?.find(({ bot, absent }) => !bot && !absent);

export const ownHoleOf = (scene: Scene): SceneThing | undefined =>
  scene.holes?.find(({ absent }) => !absent);

/** Each thing with its kind, and the name by which a script knows it. */
export function thingsOf(scene: Scene): { kind: Kind; name: string; given: SceneThing }[] {
  return KINDS.flatMap((kind) =>
    (scene[kind] ?? []).map((given, i) => ({ kind, name: given.name ?? `${kind}[${i}]`, given })),
  );
}
