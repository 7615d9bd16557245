// Makes the calls of a trace through the package's public API, and compares every answer with the
// native one. tests/golden/tools/recorder.mjs gives the format.
import assert from 'node:assert/strict';
import * as gw from 'groundwork-mechanics';
import { readBindings } from '../../../../scripts/api/bindings.mjs';
import * as codecs from '../../dist/generated/codecs.js';
import { codecOf } from '../../dist/runtime/params.js';
import * as values from '../../dist/runtime/values.js';
import { partsOf } from '../../tools/generate/arguments.mjs';
import { isProperty, layoutOf } from '../../tools/generate/calls.mjs';
import { camel, functionName, pascal, tableKey } from '../../tools/generate/names.mjs';
import { valueOf } from '../../tools/generate/values.mjs';

const [CALL, INPUT, CODE] = [0, 1, 2];
const NULL = 0xffffffff;
const calls = new Map(readBindings().calls.map((call) => [call.name, call]));

/** The hand-written constructors whose level comes first, though it may be left out. */
const CONSTRUCTORS = {
  gw_space_create: ({ level = null, config }) => [level, config],
  gw_world_create: ({ level = null, navmesh, config }) => [level, { navmesh, ...config }],
  gw_jump_system_create: ({ space, navmesh = null }) => [space, navmesh],
};

export function readTrace(bytes) {
  const records = [];
  for (let at = 0; at < bytes.length;) {
    const [tag, length] = [bytes.readUInt32LE(at), bytes.readUInt32LE(at + 4)];
    at += 8;
    const item = length === NULL ? undefined : new Uint8Array(bytes.subarray(at, (at += length)));
    if (tag === CALL) records.push({ name: Buffer.from(item).toString(), inputs: [], outputs: [] });
    else if (tag === CODE) records.at(-1).code = read(codecs.resultCode, item);
    else records.at(-1)[tag === INPUT ? 'inputs' : 'outputs'].push(item);
  }
  return records;
}

const read = (codec, bytes, at = 0) => bytes && codec.read(new DataView(bytes.buffer), at);

const readAll = (codec, bytes) =>
  bytes &&
  Array.from({ length: bytes.length / codec.size }, (_, i) => read(codec, bytes, i * codec.size));

function codecFor(arg) {
  const [module, name] = valueOf(arg).codec.split('.');
  return { codecs, values }[module][name];
}

function readParams({ type }, bytes) {
  const entry = (row) => [row.name, read(codecOf(row), bytes, row.offset)];
  return bytes && Object.fromEntries(gw.tables[tableKey(type.name)].rows.map(entry));
}

function packed(codec, bytes = new Uint8Array()) {
  return new gw.PackedArray().assignBytes(codec, bytes);
}

export class Replay {
  #objects = new Map();
  #inputs;

  /** The value of an argument as a user would give it, or `undefined` for NULL. */
  #take(arg, call) {
    if (arg.role === 'triangles') {
      const [positions, indices] = [values.vec3, values.uint32].map((codec) =>
        readAll(codec, this.#inputs.shift()),
      );
      return { positions, indices, ...(arg.tags && { [arg.tags]: this.#inputs.shift() }) };
    }
    const takers = {
      self: (bytes) => this.#objects.get(read(values.uint64, bytes)),
      object: (bytes) => this.#objects.get(read(values.uint64, bytes)),
      value: (bytes) => read(codecFor(arg), bytes),
      params: (bytes) => readParams(arg, bytes),
      array(bytes) {
        if (!arg.type.const) return packed(codecFor(arg), bytes);
        return (arg.type.name === 'uint8_t' ? bytes : readAll(codecFor(arg), bytes)) ?? [];
      },
      buffer: call.chosenCapacity && ((bytes) => read(values.uint32, bytes)),
    };
    return takers[arg.role] ? takers[arg.role](this.#inputs.shift()) : undefined;
  }

  #invoke(call, given) {
    // The package has only the fuller of the two.
    const bound = call.name === 'gw_grass_scatter' ? calls.get('gw_grass_scatter_masked') : call;
    const self = given[call.args[0]?.name];
    if (call.form === 'destroy') return self?.dispose();
    if (call.form === 'view') return self[call.words];
    if (call.form === 'events') return self.events();
    if (isProperty(call)) return self[functionName(call)];

    const list = CONSTRUCTORS[call.name]?.(given) ?? argumentsOf(bound, given);
    if (call.words === 'create') return new gw[pascal(call.made)](...list);
    const holder = call.made ? gw[pascal(call.made)] : call.owner ? self : gw;
    return holder[functionName(bound)](...list);
  }

  #compare(call, given, answer, outputs) {
    if (call.form === 'create' || call.form === 'view') {
      assert.equal(answer.isLeftOut, !outputs[0]);
      if (outputs[0]) this.#objects.set(read(values.uint64, outputs[0]), answer);
    } else if (call.form === 'events') {
      assert.deepEqual(answer, readAll(codecs.event, outputs[0]) ?? []);
    } else if (call.form === 'getter') {
      assert.equal(answer, read(codecFor({ type: call.returns }), outputs[0]));
    } else {
      const parts = partsOf(call);
      const isAlone = parts.filter((part) => part.result).length === 1;
      for (const { arg, result } of parts.filter((part) => part.result || part.after)) {
        const found = !result ? given[arg.name] : isAlone ? answer : answer[camel(arg.name)];
        compareOutput(arg, found, outputs.shift());
      }
    }
  }

  /** Returns the call's answer. */
  play({ name, inputs, code, outputs }) {
    // The package makes its own buffers, so it is never short of room.
    if (code === 'shortBuffer') return undefined;
    const call = calls.get(name);
    this.#inputs = [...inputs];
    const given = Object.fromEntries(call.args.map((arg) => [arg.name, this.#take(arg, call)]));
    if (code !== 'ok') return assert.throws(() => this.#invoke(call, given), { code });
    const answer = this.#invoke(call, given);
    this.#compare(call, given, answer, [...outputs]);
    return answer;
  }
}

function argumentsOf(call, given) {
  const { required, optional, options, isOneObject } = layoutOf(partsOf(call));
  const valuesOf = (parts) => parts.map(({ arg }) => given[arg.name]);
  const params = options && (given[options.arg.name] ?? (call.getter ? null : {}));
  const extras = optional.map(({ input, arg }) => [input.name, given[arg.name]]);
  if (isOneObject) return [...valuesOf(required), { ...params, ...Object.fromEntries(extras) }];
  return [...valuesOf(required), ...(options ? [params] : valuesOf(optional))];
}

/** An object's size in memory differs with the width of a pointer. */
const portable = (value) => (value?.memory > 0 ? { ...value, memory: 0 } : value);

/** `native` is missing where the C program passed NULL, and so did not ask. */
function compareOutput(arg, found, native) {
  if (!native) return;
  if (arg.role === 'paramsOut') return assert.deepEqual(found, readParams(arg, native));
  if (arg.role === 'output') {
    return assert.deepEqual(portable(found), portable(read(codecFor(arg), native)));
  }
  if (Array.isArray(found)) return assert.deepEqual(found, readAll(codecFor(arg), native));
  const { buffer, byteLength } = found instanceof gw.PackedArray ? found.words : found;
  assert.ok(Buffer.from(buffer, 0, byteLength).equals(native), `${arg.name} differ`);
}
