// The settings as text to paste into a program or a scene file.
import type { ParamRow } from 'groundwork';
import type { Arena } from '../game/arena';
import { GROUPS, type Group, type Settings } from '../game/settings';

type Value = ParamRow['default'];

const snakeCase = (name: string) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** The rows of a group that differ from their defaults, or with `all` every one. */
function changes(settings: Settings, group: Group, all = false): [ParamRow, Value][] {
  const values = settings[group] as Record<string, Value | undefined>;
  return GROUPS[group].table.rows
    .map((row): [ParamRow, Value] => [row, values[row.name] ?? row.default])
    .filter(([row, value]) => all || String(value) !== String(row.default));
}

const changedGroups = (settings: Settings) =>
  (Object.keys(GROUPS) as Group[]).filter((group) => changes(settings, group).length > 0);

function cValue(row: ParamRow, value: Value): string {
  const float = (number: number) => `${number}${/[.e]/.test(String(number)) ? '' : '.0'}f`;
  if (typeof value === 'object') return `(gw_vec3){${value.map(float).join(', ')}}`;
  if (typeof value === 'string') return `${row.choices.indexOf(value)}; /* ${snakeCase(value)} */`;
  if (row.kind === 'mask') return `0x${value.toString(16).toUpperCase()}u`;
  return row.kind === 'float' ? float(Number(value)) : String(Number(value));
}

function c(settings: Settings): string {
  const blocks = changedGroups(settings).map((group) => {
    const { cName, cDefault } = GROUPS[group].table;
    const lines = changes(settings, group).map(([row, value]) => {
      return `${snakeCase(group)}.${row.cName} = ${cValue(row, value)}${row.kind === 'enum' ? '' : ';'}\n`;
    });
    return `${cName} ${snakeCase(group)} = ${cDefault};\n${lines.join('')}`;
  });
  return blocks.join('\n');
}

function typescript(settings: Settings): string {
  const blocks = changedGroups(settings).map((group) => {
    const words = GROUPS[group].table.cName.split('_').slice(1, -1);
    const type = `${words.map((word) => word.replace(/./, (letter) => letter.toUpperCase())).join('')}Options`;
    const lines = changes(settings, group).map(
      ([row, value]) => `  ${row.name}: ${JSON.stringify(value)},\n`,
    );
    return `export const ${group}: gw.${type} = {\n${lines.join('')}};\n`;
  });
  return ["import type * as gw from 'groundwork';\n", ...blocks].join('\n');
}

function scene(settings: Settings, { name, layout }: Arena): string {
  const params = (group: Group, all = false) =>
    Object.fromEntries(
      changes(settings, group, all).map(([row, value]) => [
        row.cName,
        typeof value === 'string' ? snakeCase(value) : value,
      ]),
    );
  const point = (at: Iterable<number>) => [...at].map((x) => Number(x.toFixed(3)));
  const stageCount = settings.character.stageCount ?? 2;
  const stages = [params('firstJump'), params('secondJump', true)];
  const text = JSON.stringify(
    {
      version: 1,
      level: name,
      fire: params('fire'),
      bolt: params('bolt'),
      chain: params('chain'),
      lightning_system: params('lightningSystem'),
      rules: params('rules'),
      characters: [
        {
          name: 'hero',
          position: point(layout.start),
          params: { ...params('character'), stage_count: stageCount, stages },
        },
      ],
      holes: [{ name: 'hole', position: point(layout.hole), params: params('hole') }],
      grass: [
        {
          min: point(layout.meadow.box.min),
          max: point(layout.meadow.box.max),
          params: params('grass'),
        },
      ],
    },
    null,
    2,
  );
  return `${text}\n`;
}

export const SNIPPETS = { c, typescript, scene };
