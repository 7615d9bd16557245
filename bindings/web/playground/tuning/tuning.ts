// What the user has changed, laid over whichever scene is being played.
import { tables, type ParamRow, type ParamTable } from 'groundwork-mechanics';
import { heroOf, ownHoleOf, type Scene } from '../scene/format';
import { unmetBy, type Params, type Value } from '../scene/params';

export const GROUPS = {
  fire: { title: 'Fire', table: tables.fire },
  fire_system: { title: 'Fuel and oil', table: tables.fireSystem },
  bolt: { title: 'Bolt', table: tables.bolt },
  chain: { title: 'Chain', table: tables.chain },
  lightning_system: { title: 'Flashes', table: tables.lightningSystem },
  character: { title: 'Character', table: tables.character },
  first_jump: { title: 'First jump', table: tables.stage },
  second_jump: { title: 'Second jump', table: tables.stage },
  hole: { title: 'Hole', table: tables.hole },
  grass: { title: 'Grass', table: tables.grass },
  rules: { title: 'Rules', table: tables.rule },
} satisfies Record<string, { title: string; table: ParamTable }>;

export type Group = keyof typeof GROUPS;

/** By keys such as "fire.rings". */
export type Tuning = Readonly<Params>;

export const PARAMETERS = new Map<string, { group: Group; row: ParamRow }>(
  (Object.keys(GROUPS) as Group[]).flatMap((group) =>
    GROUPS[group].table.rows.map((row) => [`${group}.${row.cName}`, { group, row }] as const),
  ),
);

/** Those that the panel leads with, by what a designer would call them. */
export const MAIN_PARAMETERS = {
  'fire.rings': 'Fire spread',
  'fire.duration': 'Burn time',
  'chain.hops': 'Lightning hops',
  'bolt.width': 'Bolt width',
  'second_jump.distance': 'Double jump',
  'character.gravity': 'Gravity',
  'hole.radius': 'Hole size',
  'grass.height': 'Grass height',
};

export const PRESETS: Record<string, Tuning> = {
  Inferno: {
    'fire.rings': 12,
    'fire.duration': 12,
    'fire.flame_height': 2.2,
    'rules.grass_fire_speed': 3,
  },
  Storm: {
    'chain.hops': 16,
    'chain.range': 12,
    'chain.forks': 3,
    'bolt.width': 0.6,
    'rules.wind': [-6, 0, 2],
  },
  Moon: { 'character.gravity': 5, 'second_jump.distance': 14, 'second_jump.speed': 6 },
  Glutton: { 'hole.radius': 2, 'hole.max_radius': 8, 'hole.suction': 30 },
};

export function checkValue(key: string, value: Value): void {
  const row = PARAMETERS.get(key)?.row;
  if (!row) throw new Error(`${key} is not a parameter`);
  const wanted = unmetBy(row, value);
  if (wanted) throw new Error(`${key} must be ${wanted}`);
  if (key === 'bolt.duration' && value === 0)
    throw new Error(
      'bolt.duration of 0 lasts until the game removes the bolt, which this page never does',
    );
}

/** The objects in a scene that hold a group's parameters, made where they are missing. */
function holdersOf(scene: Scene, group: Group): object[] {
  const hero = heroOf(scene);
  if (group === 'character' || group === 'hole' || group === 'grass') {
    const things =
      group === 'grass' ? (scene.grass ?? []) : [group === 'hole' ? ownHoleOf(scene) : hero];
    return things.flatMap((thing) => (thing ? [(thing.params ??= {})] : []));
  }
  if (group !== 'first_jump' && group !== 'second_jump') return [(scene[group] ??= {})];
  if (!hero) return [];
  const params = (hero.params ??= {}) as { stages?: Params[]; stage_count?: number };
  const stages = (params.stages ??= [{}, {}]);
  // The length of the list is also the count of stages, unless that is given.
  if (stages.length < 2) params.stage_count ??= stages.length;
  while (stages.length < 2) stages.push({});
  return stages.slice(group === 'first_jump' ? 0 : 1).slice(0, 1);
}

/** A copy of the scene, as it is played with this tuning. */
export function tuned(given: Scene, tuning: Tuning): Scene {
  const scene = structuredClone(given);
  const calm = matchMedia('(prefers-reduced-motion: reduce)').matches
    ? { 'lightning_system.flash_limit': 3 }
    : {};
  for (const [key, value] of Object.entries({ ...calm, ...tuning } as Tuning)) {
    const parameter = PARAMETERS.get(key);
    if (parameter)
      for (const holder of holdersOf(scene, parameter.group))
        Object.assign(holder, { [parameter.row.cName]: value });
  }
  return scene;
}
