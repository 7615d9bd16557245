// The parameters in force, as source to paste into a program. Each text compiles as it stands.
import { resolveParams, type ParamRow } from 'groundwork-mechanics';
import { paramsOf, snakeCase, type Params, type Value } from '../scene/params';
import { GROUPS, type Group } from './tuning';

/** Undefined for a group that the game has no use for. */
type InForce = (group: Group) => Params | undefined;

/** Each group that differs from the library's defaults, with the rows that do. */
function changes(inForce: InForce): [Group, [ParamRow, Value][]][] {
  return (Object.keys(GROUPS) as Group[]).flatMap((group) => {
    const { table } = GROUPS[group];
    const defaults = paramsOf(table, resolveParams<object, object>(table));
    const values = inForce(group) ?? defaults;
    const rows = table.rows.filter(
      ({ cName }) => String(values[cName]) !== String(defaults[cName]),
    );
    return rows.length > 0
      ? [[group, rows.map((row): [ParamRow, Value] => [row, values[row.cName] ?? row.default])]]
      : [];
  });
}

function cValue(row: ParamRow, value: Value): string {
  const float = (number: number) => `${number}${/[.e]/.test(String(number)) ? '' : '.0'}f`;
  if (typeof value === 'object') return `(gw_vec3){${value.map(float).join(', ')}}`;
  if (typeof value === 'string')
    return `${row.choices.map(snakeCase).indexOf(value)} /* ${value} */`;
  if (row.kind === 'mask') return `0x${value.toString(16).toUpperCase()}u`;
  return row.kind === 'float' ? float(Number(value)) : String(Number(value));
}

export function asC(inForce: InForce): string {
  const functions = changes(inForce).map(([group, rows]) => {
    const { cName, cDefault } = GROUPS[group].table;
    const lines = rows.map(([row, value]) => `    params.${row.cName} = ${cValue(row, value)};\n`);
    return `${cName} tuned_${group}(void)\n{\n    ${cName} params = ${cDefault};\n${lines.join('')}    return params;\n}\n`;
  });
  return ['#include <groundwork/groundwork.h>\n', ...functions].join('\n');
}

const camelCase = (name: string) =>
  name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

export function asTypeScript(inForce: InForce): string {
  const constants = changes(inForce).map(([group, rows]) => {
    const type = camelCase(GROUPS[group].table.cName.replace(/^gw(.*)params$/, '$1options'));
    const lines = rows.map(
      ([row, value]) =>
        `  ${row.name}: ${JSON.stringify(typeof value === 'string' ? camelCase(value) : value)},\n`,
    );
    return `export const ${camelCase(group)}: gw.${type} = {\n${lines.join('')}};\n`;
  });
  return ["import type * as gw from 'groundwork-mechanics';\n", ...constants].join('\n');
}
