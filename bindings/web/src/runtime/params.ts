// Option objects, to and from the core's parameter structs.
import { check, errorAt } from './call.js';
import { camelCase, GroundworkError, wrongKind } from './error.js';
import { reserve, scoped, view, wasm } from './memory.js';
import {
  choice,
  color,
  flag,
  float32,
  isObject,
  mask,
  uint32,
  vec3,
  type Codec,
} from './values.js';

export interface ParamRow {
  readonly name: string;
  /** Its name in C and in scene files. */
  readonly cName: string;
  readonly kind: 'float' | 'uint' | 'flag' | 'enum' | 'mask' | 'vec3' | 'color';
  readonly default: number | boolean | string | readonly number[];
  /** Of a vector or a colour, for each component. */
  readonly min: number;
  readonly max: number;
  readonly unit: string;
  /** Empty but for an enum. */
  readonly choices: readonly string[];
  readonly help: string;
  /** In the C struct, in bytes. */
  readonly offset: number;
}

export interface ParamTable<Params = object, Options = object> {
  /** The C struct, its initialiser and its size in bytes. */
  readonly cName: string;
  readonly cDefault: string;
  readonly size: number;
  readonly rows: readonly ParamRow[];
  /** Never set: it carries the table's types. */
  readonly types?: { params: Params; options: Options };
}

interface Layout {
  /** Of the gw_param_table. */
  address: number;
  fields: Map<string, { codec: Codec<unknown>; offset: number }>;
}

const CODECS = { float: float32, uint: uint32, flag, mask, vec3, color };
const layouts = new Map<ParamTable<unknown, unknown>, Layout>();

export function codecOf({ kind, choices }: ParamRow): Codec<unknown> {
  return kind === 'enum'
    ? choice(Object.fromEntries(choices.map((name, i) => [name, i])))
    : CODECS[kind];
}

function layoutOf(table: ParamTable<unknown, unknown>): Layout {
  let layout = layouts.get(table);
  if (!layout) {
    layout = {
      address: wasm[`${table.cName}_table` as 'gw_config_table'](),
      fields: new Map(
        table.rows.map((row) => [row.name, { codec: codecOf(row), offset: row.offset }]),
      ),
    };
    layouts.set(table, layout);
  }
  return layout;
}

function unknownOption(key: string, known: string[]): GroundworkError {
  const hint = known.includes(camelCase(key))
    ? `write ${camelCase(key)}`
    : `there are ${known.join(', ')}`;
  return new GroundworkError('invalid', key, `is not an option; ${hint}`);
}

/** Refuses what is no object, and with `known` any other key. */
export function checkOptions<Options>(options: Options, known?: string[]): Options {
  if (!isObject(options) || Array.isArray(options))
    throw wrongKind('options', options, 'an object');
  const stray = known && Object.keys(options).find((key) => !known.includes(key));
  if (stray) throw unknownOption(stray, known);
  return options;
}

/** `others` are the keys of `options` that the caller deals with itself. */
function overlay(
  table: ParamTable<unknown, unknown>,
  address: number,
  options: unknown,
  others: string[] = [],
): number {
  const { fields } = layoutOf(table);
  const given = checkOptions(options) as Record<string, unknown>;
  for (const key in given) {
    const field = fields.get(key);
    if (field && given[key] !== undefined) {
      field.codec.write(view(), address + field.offset, given[key], key);
    } else if (!field && !others.includes(key)) {
      throw unknownOption(key, [...others, ...fields.keys()]);
    }
  }
  return address;
}

/** The defaults, with `options` over them. */
export function putParams(
  table: ParamTable<unknown, unknown>,
  options: unknown = {},
  others?: string[],
): number {
  const address = reserve(table.size);
  check(wasm.gw_params_init(layoutOf(table).address, address, table.size, errorAt));
  return overlay(table, address, options, others);
}

/** What `load` gives, with `options` over it; for `null`, NULL. */
export function updateParams(
  table: ParamTable<unknown, unknown>,
  options: unknown,
  load: (address: number) => number,
): number {
  if (options === null) return 0;
  const address = putParams(table);
  check(load(address));
  return overlay(table, address, options);
}

export function getParams<Params>(table: ParamTable<Params, unknown>, address: number): Params {
  const entries = [...layoutOf(table).fields].map(([key, { codec, offset }]) => [
    key,
    codec.read(view(), address + offset),
  ]);
  return Object.fromEntries(entries) as Params;
}

/** Checks options as a call would, and fills in the defaults: `resolveParams(tables.fire, {})`. */
export function resolveParams<Params, Options>(
  table: ParamTable<Params, Options>,
  options?: NoInfer<Options>,
): Params {
  return scoped(() => {
    const address = putParams(table, options);
    check(wasm.gw_params_check(layoutOf(table).address, address, errorAt));
    return getParams(table, address);
  });
}
