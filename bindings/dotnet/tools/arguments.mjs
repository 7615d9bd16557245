// Sorts a C function's arguments by the conventions of base.h. Each comes out as some of:
//
//   declare   its C# parameter        forward   how one overload passes it to another
//   before    statements to prepare   guard     a `using` or `fixed` around the call
//   pass      the native arguments    result    {type, name, value} that the call gives back
//   buffer    {item, name, count}     borrowed  an object that may have to outlive the call
import { OPTIONAL } from './hints.mjs';
import { camel, isFlag, isMethod, typeName, valueType } from './names.mjs';

const pinned = (item, name) => `fixed (${item}* ${name}At = &MemoryMarshal.GetReference(${name}))`;

function input(type, name, fallback, rest) {
  const declare = `${type} ${name}${fallback ? ` = ${fallback}` : ''}`;
  return { declare, forward: name, isOptional: Boolean(fallback), ...rest };
}

function buffer(param) {
  const [name, item] = [camel(param.name), valueType(param)];
  const count = `${name}Count`;
  return {
    buffer: { item, name, count },
    before: `int ${count}Found = 0;`,
    guard: pinned(item, name),
    pass: `${name}.IsEmpty ? null : ${name}At, ${name}.Length, &${count}Found`,
  };
}

function array(param) {
  const [name, item] = [camel(param.name), valueType(param)];
  return input(`${param.type.const ? 'ReadOnly' : ''}Span<${item}>`, name, undefined, {
    guard: pinned(item, name),
    pass: `${name}.IsEmpty ? null : ${name}At, ${name}.Length`,
  });
}

function parameters(param, declaration) {
  const [name, type] = [camel(param.name), typeName(param.type.name)];
  if (param.type.const) {
    return input(type, name, declaration.name.includes('_set_') ? undefined : 'null', {
      before: `${type}.Raw ${name}Raw;`,
      pass: `${name} == null ? null : ${name}.Write(&${name}Raw)`,
    });
  }
  return input(type, 'into', 'null', {
    before: `var raw = new ${type}.Raw { Size = (uint)sizeof(${type}.Raw) };`,
    pass: '&raw',
    result: { type, value: `(into ?? new ${type}()).Read(&raw)` },
  });
}

function output(param) {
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

function single(param, declaration) {
  const { type } = param;
  const name = camel(param.name);
  const fallback = OPTIONAL[`${declaration.name}.${param.name}`] ?? OPTIONAL[param.name];
  const isThis = param === declaration.params[0] && isMethod(declaration);
  if (type.name === 'gw_allocator') return { pass: 'null' };
  if (type.name === 'gw_error') return { before: 'NativeError error;', pass: '&error' };
  if (type.kind === 'params') return parameters(param, declaration);
  if (type.kind === 'object' && type.pointers === 1) {
    const guard = `using (var ${name}Lease = new Lease(${isThis ? 'this' : name}))`;
    const leased = { guard, pass: `${name}Lease.Pointer` };
    return isThis
      ? leased
      : input(typeName(type.name), name, fallback, { ...leased, borrowed: name });
  }
  if (isThis) return { before: `var ${name} = this;`, pass: `&${name}` };
  if (type.pointers > 0 && !type.const) return output(param);
  if (isFlag(param)) return input('bool', name, fallback, { pass: `${name} ? 1 : 0` });
  if (type.pointers === 0) return input(valueType(param), name, fallback, { pass: name });
  if (!fallback) return input(valueType(param), name, fallback, { pass: `&${name}` });
  return input(`${valueType(param)}?`, name, fallback, {
    before: `var ${name}Value = ${name}.GetValueOrDefault();`,
    pass: `${name}.HasValue ? &${name}Value : null`,
  });
}

export function readArguments(declaration) {
  const rest = [...declaration.params];
  const found = [];
  while (rest.length > 0) {
    const param = rest.shift();
    const next = param.type.pointers === 1 && rest[0]?.type.pointers === 0 ? rest[0].name : '';
    if (next.endsWith('capacity')) {
      found.push(buffer(param));
      rest.splice(0, 2);
    } else if (/_count$|^size$/.test(next)) {
      found.push(array(param));
      rest.shift();
    } else {
      found.push(single(param, declaration));
    }
  }
  return found;
}
