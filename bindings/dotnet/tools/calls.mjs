// The native declarations, and the classes whose methods call them.
import { CSHARP } from '../../../scripts/api/hints.mjs';
import { partsOf } from './arguments.mjs';
import { structName } from './data.mjs';
import {
  block,
  camel,
  classOf,
  isMethod,
  methodName,
  pascal,
  spaced,
  typeName,
  valueType,
} from './names.mjs';

function nativeType(param) {
  const { kind, name, pointers } = param.type;
  if (kind === 'object') return `IntPtr${'*'.repeat(pointers - 1)}`;
  const type = kind === 'struct' ? structName(name) : valueType(param);
  return `${type}${kind === 'params' ? '.Raw' : ''}${'*'.repeat(pointers)}`;
}

function external({ name, returns, args }) {
  const params = args.flatMap((arg) => [arg, ...arg.params.slice(1)]);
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
const modifiers = (declaration) => (isMethod(declaration) ? 'public' : 'public static');

const outsOf = (args) => pick(args, 'result').map(({ type, name }) => `out ${type} ${name}`);

/** gw_x_create is the constructor, and gw_x_create_for_part the static method CreateForPart. */
function constructor(declaration, args) {
  const { home, words, loans } = declaration;
  const made = words === 'create' ? '' : 'made.';
  const body = around(declaration, args, (call) => [
    checked(call),
    ...(made ? [`var made = new ${home}();`] : []),
    `${made}SetHandle(${pick(args, 'result')[0].value});`,
    ...loans.map(({ object }) => `${made}Keep(${camel(object)});`),
    ...(home === 'World' ? [`${made}OpenViews();`] : []),
    ...(made ? ['return made;'] : []),
  ]);
  const list = listOf(args, 'declare');
  if (!made) return block(`public ${home}(${list})`, body);
  return block(`public static ${home} ${pascal(words)}(${list})`, body);
}

/** It returns its first result, and gives any others through `out`. */
function method(declaration, args) {
  const { name, returns } = declaration;
  const [result, ...others] = pick(args, 'result');
  const canFail = returns.name === 'gw_result';
  const type = canFail ? (result?.type ?? 'void') : valueType({ type: returns });
  const body = around(declaration, args, (call) =>
    canFail
      ? [
          checked(call),
          ...declaration.loans.map(({ action, object }) => `${pascal(action)}(${camel(object)});`),
          ...others.map((other) => `${other.name} = ${other.value};`),
          ...(result ? [`return ${result.value};`] : []),
        ]
      : [`return ${call};`],
  );
  const head = `${modifiers(declaration)} ${type} ${declaration.method}`;
  if (CSHARP.properties.has(name)) return block(head, block('get', body));
  const refusal = name.endsWith('_step') ? ['RefuseIfView();'] : [];
  return block(`${head}(${listOf(args, 'declare', outsOf(args).slice(1))})`, [...refusal, ...body]);
}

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
  return block(`${modifiers(declaration)} bool Try${declaration.method}(${list})`, body);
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
  const name = declaration.method;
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
  return block(`${modifiers(declaration)} int ${declaration.method}(${list})`, body);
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
  const { name, doc, form } = declaration;
  const args = partsOf(declaration);
  const documented = (lines, more = '') => [...comment(`${doc} ${more}`, camel), ...lines];
  if (form === 'destroy') return [[`internal override void Destroy() => Native.${name}(handle);`]];
  if (form === 'create') return [documented(constructor(declaration, args))];
  if (form === 'events') return [documented(eventsMethod(declaration, args))];
  if (declaration.chosenCapacity) return [documented(chosenCapacityMethod(declaration, args))];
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
  if (api.tables.some((each) => typeName(each.name) === name)) {
    return `public sealed unsafe partial class ${name}`;
  }
  const isStruct = api.structs.some((each) => typeName(each.name) === name);
  return `public ${isStruct ? 'unsafe partial struct' : 'static unsafe class'} ${name}`;
}

/** Each with the class that is its `home`, and the name of its `method` there. */
export const generatedCalls = (api) =>
  api.calls
    .filter((call) => !call.isByHand && !CSHARP.byHand.has(call.name))
    .filter(({ form }) => form !== 'view' && form !== 'table')
    .map((call) => ({ ...call, home: classOf(api, call), method: methodName(api, call) }));

export function writeCalls(api, comment) {
  const classes = new Map();
  for (const call of generatedCalls(api)) {
    classes.set(call.home, [...(classes.get(call.home) ?? []), ...membersOf(call, comment)]);
  }
  const views = api.calls
    .filter(({ form }) => form === 'view')
    .map((v) => typeName(v.returns.name));
  for (const view of views) {
    classes.get(view).push([`internal ${view}(World world, IntPtr view) : base(world, view) { }`]);
  }
  const factories = generatedCalls(api).filter(({ made, words }) => made && words !== 'create');
  for (const home of new Set(factories.map((call) => call.home))) {
    classes.get(home).push([`${home}() { }`]);
  }
  const files = [...classes].map(([name, members]) => [
    name,
    [block(classHead(name, api), spaced(members))],
  ]);
  // There Unity compiles the two-file build into the player itself.
  const library = [
    '#if !UNITY_EDITOR && (UNITY_WEBGL || UNITY_IOS || UNITY_ANDROID && ENABLE_IL2CPP)',
    'const string Library = "__Internal";',
    '#else',
    'const string Library = "groundwork";',
    '#endif',
  ];
  const native = block(
    'internal static unsafe class Native',
    spaced([library, ...api.calls.map(external)]),
  );
  return { ...Object.fromEntries(files), Native: [native] };
}
