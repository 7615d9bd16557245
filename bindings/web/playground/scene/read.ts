// Checks a scene file. A key that the page cannot honour is kept, for the program, and is named.
import { MAX_COORDINATE, tables, type ParamTable } from 'groundwork-mechanics';
import { FileFault, ROLES } from '../level/survey';
import { GROUP_KEYS, thingsOf, type Action, type Kind, type Scene } from './format';
import { isHexColor, unmetBy } from './params';

/** The page's own, which are lower than the program's. */
const MAX_THINGS = 4000;
const MAX_ACTIONS = 100000;

/** `unused` gathers the keys that are not honoured, without their indices. */
type Check = (value: unknown, where: string, unused: Set<string>) => void;

function refuse(where: string, cause: string): never {
  throw new FileFault(`${where.replace(/^\./, '') || 'the scene'}: ${cause}`);
}

const holds =
  (wanted: string, test: (value: unknown) => boolean): Check =>
  (value, where) => {
    if (!test(value)) refuse(where, `must be ${wanted}`);
  };
const isWithin = (min: number, max: number) => (value: unknown) =>
  typeof value === 'number' && value >= min && value <= max;
const isTriple = (value: unknown, min = -MAX_COORDINATE, max = MAX_COORDINATE) =>
  Array.isArray(value) && value.length === 3 && value.every(isWithin(min, max));
const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const number = (min: number, max: number) =>
  holds(`a number from ${min} to ${max}`, isWithin(min, max));
const oneOf = (...choices: unknown[]) =>
  holds(`one of ${choices.join(', ')}`, (value) => choices.includes(value));
const text = holds('text', (value) => typeof value === 'string');
const flag = oneOf(true, false);
const point = holds('three numbers', isTriple);
const place = holds(
  'three numbers or a name',
  (value) => typeof value === 'string' || isTriple(value),
);
const color = holds(
  '"#rrggbb" or three numbers from 0 to 1',
  (value) => isHexColor(value) || isTriple(value, 0, 1),
);
const size = holds(
  'one or three numbers from 0.001 to 1000',
  (value) => isWithin(0.001, 1000)(value) || isTriple(value, 0.001, 1000),
);
const seconds = number(0, 3600);
const speed = number(0, 200);
const bits = number(0, 2 ** 32 - 1);

const listOf =
  (check: Check, longest = MAX_THINGS): Check =>
  (value, where, unused) => {
    if (!Array.isArray(value)) refuse(where, 'must be a list');
    if (value.length > longest)
      refuse(where, `has more than the page’s limit of ${longest} entries`);
    for (const [i, item] of value.entries()) check(item, `${where}[${i}]`, unused);
  };

const objectOf =
  (checks: Record<string, Check>, ...required: string[]): Check =>
  (value, where, unused) => {
    if (!isObject(value)) refuse(where, 'must be an object');
    for (const key of required)
      if (!Object.hasOwn(value, key)) refuse(`${where}.${key}`, 'is missing');
    for (const [key, item] of Object.entries(value)) {
      if (Object.hasOwn(checks, key)) checks[key]?.(item, `${where}.${key}`, unused);
      else unused.add(`${where}.${key}`.slice(1).replace(/\[\d+\]/g, ''));
    }
  };

const rowsOf = (...given: ParamTable<unknown, unknown>[]): Record<string, Check> =>
  Object.fromEntries(
    given
      .flatMap(({ rows }) => rows)
      .reverse()
      .map((row): [string, Check] => [
        row.cName,
        (value, where) => {
          const wanted = unmetBy(row, value);
          if (wanted) refuse(where, `must be ${wanted}`);
        },
      ]),
  );
const paramsOf = (...given: ParamTable<unknown, unknown>[]) => objectOf(rowsOf(...given));

export const GROUP_TABLES = {
  rules: tables.rule,
  fire: tables.fire,
  bolt: tables.bolt,
  chain: tables.chain,
  fire_system: tables.fireSystem,
  lightning_system: tables.lightningSystem,
};

const fuel: Check = (value, ...rest) =>
  (isObject(value) ? paramsOf(tables.fuel) : seconds)(value, ...rest);
const placed = { name: text, position: point, absent: flag };
const struck = { ...placed, color, team: bits, health: number(0, 1e9), fuel };
const stops = listOf(oneOf('flames', 'bottles', 'bolts', 'sight', 'walkers', 'holes'));
const solid = { ...struck, stops, size, rotation: point, file: text, scale: number(0.0001, 10000) };

const THINGS: Record<Kind, Check> = {
  tiles: objectOf({ name: text, position: point, file: text, scale: solid.scale }, 'file'),
  parts: objectOf({ ...solid, material: text, travel: point, speed, wait: seconds }, 'position'),
  characters: objectOf(
    {
      ...struck,
      stops,
      facing: point,
      bot: flag,
      speed,
      params: objectOf({ ...rowsOf(tables.character), stages: listOf(paramsOf(tables.stage)) }),
    },
    'position',
  ),
  targets: objectOf({ ...struck, rotation: point, on: text, params: paramsOf(tables.target) }),
  props: objectOf(
    {
      ...solid,
      shape: oneOf('box', 'sphere', 'capsule', 'cylinder'),
      velocity: point,
      worth: number(0, 1000),
    },
    'position',
  ),
  holes: objectOf(
    { ...placed, color, team: bits, bot: flag, speed, params: paramsOf(tables.hole) },
    'position',
  ),
  grass: objectOf({
    name: text,
    min: point,
    max: point,
    on: text,
    round: flag,
    materials: listOf(text),
    params: paramsOf(tables.grass),
  }),
};

const DISC = ['position', 'radius'];
/** The keys that each action needs. */
const VERBS: Record<string, string[]> = {
  ignite: ['position'],
  throw: ['from', 'velocity'],
  pour: [...DISC, 'liquid'],
  smoke: DISC,
  light: ['who'],
  douse: ['who'],
  bolt: ['from', 'to'],
  chain: ['from'],
  jump: ['who'],
  move: ['who', 'velocity'],
  go: ['who', 'to'],
  chase: ['who', 'to'],
  turn: ['who', 'direction'],
  spin: ['who', 'velocity'],
  place: ['who', 'position'],
  remove: ['who'],
  add: ['who'],
  cut: DISC,
  burn: DISC,
  blast: DISC,
  clear: DISC,
  regrow: DISC,
  set: ['who', 'params'],
  tune: ['group', 'params'],
};

const ACTION = {
  at: seconds,
  do: text,
  who: text,
  from: place,
  to: place,
  position: point,
  normal: point,
  direction: point,
  velocity: point,
  radius: number(0, 100),
  duration: seconds,
  speed,
  stage: number(1, 1000),
  liquid: oneOf('oil', 'water'),
  group: text,
  params: holds('an object', isObject),
};

export const isHonoured = ({ do: verb, group }: Action): boolean =>
  Object.hasOwn(VERBS, verb) && (verb !== 'tune' || GROUP_KEYS.some((key) => key === group));

const action: Check = (value, where, unused) => {
  objectOf({ do: text }, 'do')(value, where, new Set());
  const given = value as Action;
  if (isHonoured(given)) objectOf(ACTION, ...(VERBS[given.do] ?? []))(value, where, unused);
  else unused.add(`script: ${given.do}`);
};

const LEVEL = objectOf(
  {
    file: text,
    scale: solid.scale,
    up: oneOf('y', 'z'),
    navmesh: text,
    bake_min: point,
    bake_max: point,
    ...Object.fromEntries(ROLES.map((role) => [role, listOf(text)])),
  },
  'file',
);
const MATERIAL = objectOf({
  flammability: number(0, 4),
  fuel: number(0, 600),
  conducts: flag,
  grass: flag,
  color,
});
const SHOT = { position: point, target: point, at: seconds, fov: number(1, 150) };

const SCENE = objectOf(
  {
    version: oneOf(1, 2),
    level: LEVEL,
    seed: bits,
    time_limit: seconds,
    // These are for `sim` and `render`. A game goes on, and takes only its first view from `camera`.
    duration: seconds,
    poster: seconds,
    camera: objectOf({ ...SHOT, follow: text, path: listOf(objectOf(SHOT), 20000) }),
    look: objectOf({ sun_bearing: number(-360, 360) }),
    materials(value, where, unused) {
      if (!isObject(value)) refuse(where, 'must be an object');
      for (const [name, material] of Object.entries(value))
        MATERIAL(material, `${where}.${name}`, unused);
    },
    config: paramsOf(tables.config),
    bake: objectOf({
      agent_radius: number(0, 10),
      agent_height: number(0.1, 50),
      step_height: number(0, 10),
      max_slope: number(0, 85),
      cell_size: number(0, 10),
    }),
    script: listOf(action, MAX_ACTIONS),
    ...Object.fromEntries(
      Object.entries(GROUP_TABLES).map(([key, table]) => [key, paramsOf(table)]),
    ),
    ...Object.fromEntries(Object.entries(THINGS).map(([kind, check]) => [kind, listOf(check)])),
  },
  'version',
  'level',
);

function checkNames(scene: Scene): void {
  const things = thingsOf(scene);
  const names = new Set(things.map(({ name }) => name));
  const check = (name: unknown, where: string) => {
    if (typeof name === 'string' && !names.has(name)) refuse(where, `nothing is named "${name}"`);
  };
  for (const { kind, name, given } of things) {
    check(given.on, `${name}.on`);
    const needed =
      kind === 'grass'
        ? (['min', 'max'] as const)
        : kind === 'targets'
          ? (['position'] as const)
          : [];
    for (const key of needed) if (!given[key] && !given.on) refuse(`${name}.${key}`, 'is missing');
  }
  for (const [i, entry] of (scene.script ?? []).entries())
    for (const key of ['who', 'from', 'to'] as const) check(entry[key], `script[${i}].${key}`);
}

export function readScene(bytes: Uint8Array): { scene: Scene; unused: string[] } {
  let parsed: unknown;
  try {
    parsed = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new FileFault('is not valid JSON: it is cut short or damaged');
  }
  if (isObject(parsed) && typeof parsed.level === 'string') parsed.level = { file: parsed.level };
  const unused = new Set<string>();
  SCENE(parsed, '', unused);
  checkNames(parsed as Scene);
  return { scene: parsed as Scene, unused: [...unused] };
}
