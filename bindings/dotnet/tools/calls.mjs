// The native declarations, and the classes whose methods call them.
import { readArguments } from './arguments.mjs';
import { structName } from './data.mjs';
import { BY_HAND, CHOSEN_CAPACITY, LEFT_OUT, PROPERTIES } from './hints.mjs';
import {
  block,
  camel,
  classOf,
  isMethod,
  methodName,
  spaced,
  typeName,
  valueType,
} from './names.mjs';

function nativeType(param) {
  const { kind, name, pointers } = param.type;
  if (kind === 'object') return `IntPtr${'*'.repeat(pointers - 1)}`;
  if (name === 'uint32_t' && param.name === 'size') return `int${'*'.repeat(pointers)}`;
  const type = kind === 'struct' ? structName(name) : valueType(param);
  return `${type}${kind === 'params' ? '.Raw' : ''}${'*'.repeat(pointers)}`;
}

function external({ name, returns, params }) {
  const list = params.map((param) => `${nativeType(param)} ${camel(param.name)}`);
  return [
    '[DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]',
    `internal static extern ${nativeType({ type: returns })} ${name}(${list.join(', ')});`,
  ];
}

const pick = (args, key) => args.map((arg) => arg[key]).filter(Boolean);

/** The parameters: those that are required, then `outputs`, then those that may be left out. */
function listOf(args, key, outputs = []) {
  const those = (isOptional) => args.filter((arg) => arg.isOptional === isOptional);
  return [...pick(those(false), key), ...outputs, ...pick(those(true), key)].join(', ');
}

/** The lines that prepare the arguments, and run `statements(call)` while they are held. */
function around(declaration, args, statements) {
  const call = `Native.${declaration.name}(${pick(args, 'pass').join(', ')})`;
  const guards = pick(args, 'guard');
  const body = statements(call);
  return [...pick(args, 'before'), ...(guards.length > 0 ? block(guards, body) : body)];
}

const checked = (call) => `GroundworkException.Check(${call}, &error);`;
const borrows = (args) => pick(args, 'borrowed').map((name) => `Borrow(${name});`);
const modifiers = (declaration) => (isMethod(declaration) ? 'public' : 'public static');

function constructor(declaration, args) {
  const body = around(declaration, args, (call) => [
    checked(call),
    `SetHandle(${pick(args, 'result')[0].value});`,
    ...borrows(args),
    ...(declaration.name === 'gw_world_create' ? ['OpenViews();'] : []),
  ]);
  return block(`public ${classOf(declaration)}(${listOf(args, 'declare')})`, body);
}

function method(declaration, args) {
  const { name, returns } = declaration;
  const [result] = pick(args, 'result');
  const canFail = returns.name === 'gw_result';
  const type = canFail ? (result?.type ?? 'void') : valueType({ type: returns });
  const body = around(declaration, args, (call) =>
    canFail
      ? [checked(call), ...borrows(args), ...(result ? [`return ${result.value};`] : [])]
      : [`return ${call};`],
  );
  const head = `${modifiers(declaration)} ${type} ${methodName(declaration)}`;
  if (PROPERTIES.has(name)) return block(head, block('get', body));
  const refusal = name.endsWith('_step') ? ['RefuseIfView();'] : [];
  return block(`${head}(${listOf(args, 'declare')})`, [...refusal, ...body]);
}

const outsOf = (args) => pick(args, 'result').map(({ type, name }) => `out ${type} ${name}`);

/** Fills spans, and says whether they were long enough. */
function spanMethod(declaration, args) {
  const buffers = pick(args, 'buffer');
  const spans = buffers.map(({ item, name, count }) => `Span<${item}> ${name}, out int ${count}`);
  const list = listOf(args, 'declare', [...spans, ...outsOf(args)]);
  const body = around(declaration, args, (call) => [
    `var code = ${call};`,
    `if (code != ResultCode.ShortBuffer) ${checked('code')}`,
    ...buffers.map(({ count }) => `${count} = ${count}Found;`),
    ...pick(args, 'result').map(({ name, value }) => `${name} = ${value};`),
    `return ${buffers.map(({ name, count }) => `${count} <= ${name}.Length`).join(' && ')};`,
  ]);
  return block(`${modifiers(declaration)} bool Try${methodName(declaration)}(${list})`, body);
}

/** Fills buffers, and grows them until they are long enough. */
function bufferMethod(declaration, args) {
  const buffers = pick(args, 'buffer');
  const declared = buffers.map(({ item, name }) => `Buffer<${item}> ${name}`);
  const list = listOf(args, 'declare', [...declared, ...outsOf(args)]);
  const forwarded = listOf(args, 'forward', [
    ...buffers.map(({ name, count }) => `${name}.Items, out ${count}`),
    ...pick(args, 'result').map(({ name }) => `out ${name}`),
  ]);
  const name = methodName(declaration);
  const only = buffers.length === 1 && buffers[0];
  return block(
    `${modifiers(declaration)} ${only ? `Buffer<${only.item}>` : 'void'} ${name}(${list})`,
    [
      ...buffers.map((each) => `Buffer<${each.item}>.Empty(${each.name}, nameof(${each.name}));`),
      `int ${buffers.map(({ count }) => count).join(', ')};`,
      ...block(
        `while (!Try${name}(${forwarded}))`,
        buffers.map((each) => `${each.name}.Reserve(${each.count});`),
      ),
      ...buffers.map((each) => `${each.name}.Count = ${each.count};`),
      ...(only ? [`return ${only.name};`] : []),
    ],
  );
}

function chosenCapacityMethod(declaration, args) {
  const [{ item, name, count }] = pick(args, 'buffer');
  const list = listOf(args, 'declare', [`Span<${item}> ${name}`]);
  const body = around(declaration, args, (call) => [checked(call), `return ${count}Found;`]);
  return block(`${modifiers(declaration)} int ${methodName(declaration)}(${list})`, body);
}

/** Events are copied out, since a span of the library's memory could outlive its owner. */
function eventsMethod(declaration, args) {
  const body = around(declaration, args, (call) => [
    `GameEvent* first = ${call};`,
    'return events.Fill(new ReadOnlySpan<GameEvent>(first, countOut));',
  ]);
  return block('public Buffer<GameEvent> GetEvents(Buffer<GameEvent> events)', [
    'Buffer<GameEvent>.Empty(events, nameof(events));',
    ...body,
  ]);
}

function membersOf(declaration, comment) {
  const { name, doc } = declaration;
  const args = readArguments(declaration);
  const documented = (lines, more = '') => [...comment(`${doc} ${more}`, camel), ...lines];
  if (name.endsWith('_destroy'))
    return [[`internal override void Destroy() => Native.${name}(handle);`]];
  if (name.endsWith('_create')) return [documented(constructor(declaration, args))];
  if (name.endsWith('_events')) return [documented(eventsMethod(declaration, args))];
  if (CHOSEN_CAPACITY.has(name)) return [documented(chosenCapacityMethod(declaration, args))];
  if (pick(args, 'buffer').length === 0) return [documented(method(declaration, args))];
  return [
    documented(bufferMethod(declaration, args)),
    documented(
      spanMethod(declaration, args),
      'False when it needs more room: the count says how much.',
    ),
  ];
}

function classHead(name, api) {
  if (api.objects.some((each) => typeName(each.name) === name)) {
    return `public sealed unsafe partial class ${name} : NativeObject`;
  }
  const isStruct = api.structs.some((each) => typeName(each.name) === name);
  return `public ${isStruct ? 'unsafe partial struct' : 'static unsafe class'} ${name}`;
}

export function writeCalls(api, comment) {
  const bound = api.functions.filter(({ name }) => !LEFT_OUT.has(name));
  const classes = new Map();
  const views = [];
  for (const declaration of bound) {
    const { name, returns } = declaration;
    if (returns.kind === 'object') views.push(typeName(returns.name));
    if (BY_HAND.has(name) || returns.kind === 'object' || name.endsWith('_table')) continue;
    const home = classOf(declaration);
    if (!home) throw new Error(`${name} belongs to no class: add it to hints.mjs`);
    classes.set(home, [...(classes.get(home) ?? []), ...membersOf(declaration, comment)]);
  }
  for (const view of views) {
    classes.get(view).push([`internal ${view}(World world, IntPtr view) : base(world, view) { }`]);
  }
  const files = [...classes].map(([name, members]) => [
    name,
    [block(classHead(name, api), spaced(members))],
  ]);
  const library = ['const string Library = "groundwork";'];
  const native = block(
    'internal static unsafe class Native',
    spaced([library, ...bound.map(external)]),
  );
  return { ...Object.fromEntries(files), Native: [native] };
}
