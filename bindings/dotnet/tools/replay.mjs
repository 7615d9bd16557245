// The half of tests/Replay.cs that knows the API: for each function, how to make its call through the
// public binding, and what to compare with the native answer.
import { CSHARP } from '../../../scripts/api/hints.mjs';
import { partsOf } from './arguments.mjs';
import { generatedCalls } from './calls.mjs';
import { block, camel, isFlag, isOnStruct, pascal, typeName, valueType } from './names.mjs';

/** The expression that reads an input from the trace. */
function inputOf({ arg, declare }) {
  const [declared] = declare.split(' ');
  const item = declared.match(/Span<(\w+)>/)?.[1];
  if (item) return `Items<${item}>()`;
  if (arg.role === 'object') return `Object<${declared}>()`;
  if (arg.role === 'params') return `Params<${declared}>()`;
  if (declared.endsWith('?')) return `Optional<${declared.slice(0, -1)}>()`;
  return isFlag(arg) ? 'Value<int>() != 0' : `Value<${declared}>()`;
}

function receiverOf(call) {
  if (call.owner) return `Object<${call.home}>()`;
  return isOnStruct(call) ? `Value<${call.home}>()` : undefined;
}

/** How a part takes part: what to `read` first, its named `argument`, and what to `check` after. */
function stepsOf(call, part, isReturned) {
  const { arg, forward, buffer, result } = part;
  const name = forward ?? camel(arg.name);
  if (buffer && call.chosenCapacity) {
    const read = `var ${name} = new ${buffer.item}[Value<int>()];`;
    return { read, argument: `${name}: ${name}`, check: `SameItems(${name}.Take(answer));` };
  }
  if (buffer) {
    const read = `var ${name} = new Buffer<${buffer.item}>();`;
    return { read, argument: `${name}: ${name}`, check: `SameItems(${name});` };
  }
  if (result) {
    const same = { created: 'Remember', paramsOut: 'SameParams' }[arg.role] ?? 'Same';
    const found = `${isReturned ? 'answer' : name}${isFlag(arg) ? ' ? 1 : 0' : ''}`;
    const argument = isReturned ? undefined : `${name}: out ${result.type} ${name}`;
    return { argument, check: `${same}(${found});` };
  }
  if (!part.declare) return {};
  return {
    read: `var ${name} = ${inputOf(part)};`,
    argument: `${name}: ${name}`,
    check: arg.role === 'array' && !arg.type.const ? `SameItems(${name});` : undefined,
  };
}

function statementsOf(call) {
  const receiver = receiverOf(call);
  if (call.form === 'destroy') return [`${receiver}?.Dispose();`];
  if (call.form === 'events') return [`SameItems(${receiver}.GetEvents(new Buffer<GameEvent>()));`];
  if (CSHARP.properties.has(call.name)) return [`Same(${receiver}.${call.method});`];

  const parts = partsOf(call);
  const returned = parts.some((part) => part.buffer) ? null : parts.find((part) => part.result);
  const steps = parts.map((part) => stepsOf(call, part, part === returned));
  const all = (key) => steps.flatMap((step) => step[key] ?? []);
  const isGetter = call.form === 'getter';
  const method = `${receiver ? 'self' : call.home}.${call.method}`;
  const callee = call.words === 'create' ? `new ${call.home}` : method;
  const kept = returned || isGetter || call.chosenCapacity ? 'var answer = ' : '';
  return [
    ...(receiver ? [`var self = ${receiver};`] : []),
    ...all('read'),
    `${kept}${callee}(${all('argument').join(', ')});`,
    ...(isGetter ? [`Same<${valueType({ type: call.returns })}>(answer);`] : all('check')),
  ];
}

export function writeReplay(api) {
  const views = api.calls
    .filter(({ form }) => form === 'view')
    .map(({ name, owner, words }) => [
      name,
      [`Remember(Object<${typeName(owner)}>().${pascal(words)});`],
    ]);
  const cases = [...views, ...generatedCalls(api).map((call) => [call.name, statementsOf(call)])];
  const body = cases.flatMap(([name, lines]) => block(`case "${name}":`, [...lines, 'return;']));
  const unknown = 'throw new System.IO.InvalidDataException(name + " is not bound");';
  return [
    'using System.Linq;',
    'using Groundwork;',
    '',
    ...block(
      'sealed partial class Replay',
      block('void Call(string name)', [...block('switch (name)', body), unknown]),
    ),
  ];
}
