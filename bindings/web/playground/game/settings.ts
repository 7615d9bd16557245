// What the panel tunes: one group of values for each use of a parameter table.
import { tables, type ParamTable } from 'groundwork';
import type * as gw from 'groundwork';

export interface Settings {
  fire: gw.FireOptions;
  bolt: gw.BoltOptions;
  chain: gw.ChainOptions;
  lightningSystem: gw.LightningSystemOptions;
  character: gw.CharacterOptions;
  firstJump: gw.StageOptions;
  secondJump: gw.StageOptions;
  hole: gw.HoleOptions;
  grass: gw.GrassOptions;
  rules: gw.RuleOptions;
}

export type Group = keyof Settings;

export const GROUPS: Record<Group, { title: string; table: ParamTable }> = {
  fire: { title: 'Fire', table: tables.fire },
  bolt: { title: 'Bolt', table: tables.bolt },
  chain: { title: 'Chain', table: tables.chain },
  lightningSystem: { title: 'Flash limit', table: tables.lightningSystem },
  character: { title: 'Character', table: tables.character },
  firstJump: { title: 'First jump', table: tables.stage },
  secondJump: { title: 'Second jump', table: tables.stage },
  hole: { title: 'Hole', table: tables.hole },
  grass: { title: 'Grass', table: tables.grass },
  rules: { title: 'Rules between them', table: tables.rule },
};

/** Only what differs from each table's defaults. */
export function startingSettings(): Settings {
  const prefersCalm = matchMedia('(prefers-reduced-motion: reduce)').matches;
  return {
    fire: { rings: 4, duration: 7, flameHeight: 1.5 },
    bolt: {},
    chain: { range: 6, hops: 6, hopDelay: 0.1, forks: 2, teams: 1 },
    lightningSystem: prefersCalm ? { flashLimit: 3 } : {},
    character: { bufferTime: 0.15, stepsOffLedges: true },
    firstJump: {},
    secondJump: {
      distance: 10,
      searchRadius: 5,
      wideSearchRadius: 12,
      areas: 0xffffffff,
      speed: 9,
      hopDuration: 0.8,
    },
    hole: { radius: 0.9, suction: 20, clearance: 0.5, maxRadius: 4 },
    grass: { density: 12, regrowDelay: 20, regrowTime: 8 },
    rules: {},
  };
}
