// Replays the golden scenarios, as scripts/trace.sh recorded them on the native build.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { init } from 'groundwork-mechanics';
import { readBindings } from '../../../scripts/api/bindings.mjs';
import { REPOSITORY } from '../tools/paths.mjs';
import { readTrace, Replay } from './support/trace.mjs';

await init();
const records = readTrace(readFileSync(join(REPOSITORY, 'build/core/golden.trace')));

test('every call gives the native answer, and the worlds end with the hashes on record', () => {
  const replay = new Replay();
  const hashes = new Set();
  records.forEach((record, i) => {
    try {
      const answer = replay.play(record);
      if (record.name === 'gw_world_hash') hashes.add(answer.toString(16).padStart(16, '0'));
    } catch (cause) {
      throw new Error(`call ${i}, ${record.name}, differs`, { cause });
    }
  });
  const onRecord = readFileSync(join(REPOSITORY, 'tests/golden/hash.txt'), 'utf8');
  const worlds = [...onRecord.matchAll(/^(\w+) world (\w+)$/gm)];
  assert.ok(worlds.length > 0);
  for (const [, name, hash] of worlds) assert.ok(hashes.has(hash), name);
});

test('the scenarios call every function that is generated', () => {
  const called = new Set(['gw_version', ...records.map(({ name }) => name)]);
  const missing = readBindings()
    .calls.filter(({ name, form, isByHand }) => form !== 'table' && !isByHand && !called.has(name))
    .map(({ name }) => name);
  assert.deepEqual(missing, [], 'call these in tests/golden');
});

test('a replay notices an input that differs', () => {
  const replay = new Replay();
  const changed = structuredClone(records.slice(0, 2000));
  new Float32Array(changed.find(({ name }) => name === 'gw_hole_add').inputs[2].buffer)[0] += 0.5;
  assert.throws(() => changed.forEach((record) => replay.play(record)), assert.AssertionError);
});
