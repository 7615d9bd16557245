// Parameters as scene files spell them, to and from the package's options.
import { resolveParams, type ParamRow, type ParamTable } from 'groundwork-mechanics';
import * as THREE from 'three';

export type Value = ParamRow['default'];
/** By their names in C. */
export type Params = Record<string, Value>;

export const snakeCase = (name: string): string =>
  name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** "#rrggbb" is sRGB, and three numbers are linear. */
export const colorOf = (color: string | readonly number[]): THREE.Color =>
  typeof color === 'string' ? new THREE.Color(color) : new THREE.Color().fromArray([...color]);

export const isHexColor = (value: unknown): value is string =>
  typeof value === 'string' && /^#[\da-f]{6}$/i.test(value);

/** What a row wants that `value` is not, or undefined. */
export function unmetBy({ kind, min, max, choices }: ParamRow, value: unknown): string | undefined {
  const isInRange = (number: unknown) =>
    typeof number === 'number' &&
    Math.fround(number) >= Math.fround(min) &&
    Math.fround(number) <= Math.fround(max);
  const range = `from ${Number(min.toPrecision(6))} to ${kind === 'float' ? Number(max.toPrecision(6)) : max}`;
  if (kind === 'flag') return typeof value === 'boolean' ? undefined : 'true or false';
  if (kind === 'float') return isInRange(value) ? undefined : `a number ${range}`;
  if (kind === 'uint' || kind === 'mask')
    return Number.isInteger(value) &&
      Number(value) >= min &&
      Number(value) <= Math.min(max, 2 ** 32 - 1)
      ? undefined
      : `a whole number ${range}`;
  if (kind === 'enum') {
    const names = choices.map(snakeCase);
    return names.some((name) => name === value) ? undefined : `one of ${names.join(', ')}`;
  }
  const isTriple = Array.isArray(value) && value.length === 3 && value.every(isInRange);
  return isTriple || (kind === 'color' && isHexColor(value)) ? undefined : `three numbers ${range}`;
}

/** Leaves out any that `table` does not have. */
export function optionsOf<Options>(
  table: ParamTable<unknown, Options>,
  params: object = {},
): Options {
  const entries = table.rows.flatMap(({ name, cName, kind, choices }): [string, unknown][] => {
    const value = (params as Params)[cName];
    if (value === undefined) return [];
    if (kind === 'enum') return [[name, choices.find((choice) => snakeCase(choice) === value)]];
    return [[name, isHexColor(value) ? colorOf(value).toArray() : value]];
  });
  return Object.fromEntries(entries) as Options;
}

/** As `optionsOf`, with every default filled in, so that setting them leaves nothing as it was. */
export function wholeOptionsOf<Whole, Options>(
  table: ParamTable<Whole, Options>,
  params?: object,
): Whole {
  return resolveParams(table, optionsOf(table, params));
}

/** The core's floats have seven digits, and the rest are noise. */
const shortest = (number: number) =>
  Number.isInteger(number) ? number : Number(number.toPrecision(6));

/** Every row of `whole`, as the package gave it, in a scene's spelling. */
export function paramsOf(table: ParamTable<unknown, unknown>, whole: object): Params {
  const entries = table.rows.map(({ name, cName }): [string, Value] => {
    const value =
      (whole as Record<string, number | boolean | string | Record<string, number>>)[name] ?? 0;
    if (typeof value === 'object') return [cName, Object.values(value).map(shortest)];
    return [
      cName,
      typeof value === 'string'
        ? snakeCase(value)
        : typeof value === 'number'
          ? shortest(value)
          : value,
    ];
  });
  return Object.fromEntries(entries);
}
