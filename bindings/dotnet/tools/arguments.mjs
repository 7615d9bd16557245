// The part that each argument plays in a C# call. A part may have:
//
//   declare   its C# parameter        forward   how one overload passes it to another
//   before    statements to prepare   guard     a `using` or `fixed` around the call
//   pass      the native arguments    result    {type, name, value} that the call gives back
//   buffer    {item, name, count}
import { camel, isFlag, isOnStruct, typeName, valueType } from './names.mjs';

const pinned = (item, name) => `fixed (${item}* ${name}At = &MemoryMarshal.GetReference(${name}))`;

function input(type, name, fallback, rest) {
  const declare = `${type} ${name}${fallback ? ` = ${fallback}` : ''}`;
  return { declare, forward: name, isOptional: Boolean(fallback), ...rest };
}

function buffer(call, param) {
  const [name, item] = [camel(param.name), valueType(param)];
  const count = `${name}Count`;
  return {
    buffer: { item, name, count },
    before: `int ${count}Found = 0;`,
    guard: pinned(item, name),
    pass: `${name}.IsEmpty ? null : ${name}At, ${name}.Length, &${count}Found`,
  };
}

/** What stands for an argument that is left out, if it may be. */
function fallbackOf(param) {
  const { fallback, type } = param;
  if (fallback === undefined) return undefined;
  if (param.name === 'area_mask') return 'Constants.AllAreas';
  if (fallback === null) return type.pointers > 0 ? 'null' : `default(${valueType(param)})`;
  if (type.kind === 'alias') return `default(${valueType(param)})`;
  if (param.meaning === 'mask') return `0x${fallback.toString(16)}`;
  if (isFlag(param)) return String(Boolean(fallback));
  return Number.isInteger(fallback) ? String(fallback) : `${fallback}f`;
}

function array(call, param) {
  const [name, item] = [camel(param.name), valueType(param)];
  const type = `${param.type.const ? 'ReadOnly' : ''}Span<${item}>`;
  return input(type, name, param.fallback === null ? `default(${type})` : undefined, {
    guard: pinned(item, name),
    pass: `${name}.IsEmpty ? null : ${name}At, ${name}.Length`,
  });
}

function triangles(call, { tags }) {
  const lists = [['Vec3', 'positions'], ['int', 'indices'], ...(tags ? [['byte', tags]] : [])];
  const span = (item) => `ReadOnlySpan<${item}>`;
  const at = (name) => `${name}.IsEmpty ? null : ${name}At`;
  const counted = `positions, indices${tags ? `, ${tags}, nameof(${tags})` : ''}`;
  const passes = [
    `positionsAt, positions.Length`,
    `${at('indices')}, TriangleList.Count(${counted})`,
    at(tags),
  ];
  return lists.map(([item, name], i) =>
    input(span(item), name, i > 0 ? `default(${span(item)})` : undefined, {
      guard: pinned(item, name),
      pass: passes[i],
    }),
  );
}

function params(call, param) {
  const [name, type] = [camel(param.name), typeName(param.type.name)];
  return input(type, name, call.getter ? undefined : 'null', {
    before: `${type}.Raw ${name}Raw;`,
    pass: `${name} == null ? null : ${name}.Write(&${name}Raw)`,
  });
}

function paramsOut(call, param) {
  const type = typeName(param.type.name);
  return input(type, 'into', 'null', {
    before: `var raw = new ${type}.Raw { Size = (uint)sizeof(${type}.Raw) };`,
    pass: '&raw',
    result: { type, name: camel(param.name), value: `(into ?? new ${type}()).Read(&raw)` },
  });
}

function output(call, param) {
  const name = camel(param.name);
  const isObject = param.type.kind === 'object';
  const stored = isObject ? 'IntPtr' : valueType(param);
  const [type, test] = isFlag(param) ? ['bool', ' != 0'] : [stored, ''];
  return {
    before: `var ${name}Out = default(${stored});`,
    pass: `&${name}Out`,
    result: { type, name, value: `${name}Out${test}` },
  };
}

const leased = (name, held) => ({
  guard: `using (var ${name}Lease = new Lease(${held}))`,
  pass: `${name}Lease.Pointer`,
});

function object(call, param) {
  const name = camel(param.name);
  const endsLoan = call.loans.some(({ action }) => action === 'end_loan');
  const lease = leased(name, endsLoan ? `${name}, evenIfDisposed: true` : name);
  return input(typeName(param.type.name), name, fallbackOf(param), lease);
}

function value(call, param) {
  const [name, type, fallback] = [camel(param.name), valueType(param), fallbackOf(param)];
  if (param === call.args[0] && isOnStruct(call)) {
    return { before: `var ${name} = this;`, pass: `&${name}` };
  }
  if (isFlag(param)) return input('bool', name, fallback, { pass: `${name} ? 1 : 0` });
  if (param.type.pointers === 0) return input(type, name, fallback, { pass: name });
  if (!fallback) return input(type, name, fallback, { pass: `&${name}` });
  return input(`${type}?`, name, fallback, {
    before: `var ${name}Value = ${name}.GetValueOrDefault();`,
    pass: `${name}.HasValue ? &${name}Value : null`,
  });
}

const PARTS = {
  self: (call, param) => leased(camel(param.name), 'this'),
  error: () => ({ before: 'NativeError error;', pass: '&error' }),
  allocator: () => ({ pass: 'null' }),
  created: output,
  ...{ value, object, triangles, params, paramsOut, array, buffer, output },
};

export const partsOf = (call) =>
  call.args.flatMap((arg) => [PARTS[arg.role](call, arg)].flat().map((part) => ({ ...part, arg })));
