// The model of model.mjs, with all that a binding must decide about it decided once:
//
//   calls    the functions that are bound, as calls.mjs describes them
//   structs  gain `presence`; their fields gain a `meaning` (values.mjs) and `isOptional`
//   enums    gain `isBitSet`, and their values a `short` name
//   events   {name, short, value, doc, fields: [{key, source, handle, ...the field of gw_event}]};
//            a field that is a thing has its `kind` and `id` fields in place of one
//
// A generator only spells these in its language.
import { readCall } from './calls.mjs';
import { BIT_SETS, EVENT_FIELDS, LEFT_OUT, OPTIONAL_FIELDS, PRESENCE } from './hints.mjs';
import { readApi } from './model.mjs';
import { meaningOf, shortNames } from './values.mjs';

export const named = (list, name) => list.find((each) => each.name === name);

function describeStruct(api, struct) {
  const optional = OPTIONAL_FIELDS[struct.name]?.split(' ') ?? [];
  const fields = struct.fields.map((field) => ({
    ...field,
    ...meaningOf(api, struct.name, field, field.doc),
    isOptional: optional.includes(field.name),
  }));
  return { ...struct, fields, presence: PRESENCE[struct.name] };
}

function describeEnum(each) {
  const shorts = shortNames(each);
  const values = each.values.map((value, i) => ({ ...value, short: shorts[i] }));
  return { ...each, values, isBitSet: Object.values(BIT_SETS).includes(each.name) };
}

/** An event that has no hint shows the fields that its comment mentions, under their C names. */
function describeEvent(api, event) {
  const { fields } = named(api.structs, 'gw_event');
  const mentioned = fields
    .map(({ name }) => name)
    .filter((name) => event.doc.includes(`\`${name}\``));
  const entries = ['tick', 'offset', ...(EVENT_FIELDS[event.name]?.split(' ') ?? mentioned)];
  const describe = (entry) => {
    const [source, key = source, type = `gw_${key}_id`] = entry.split(':');
    if (source.includes('+')) {
      const [kind, id] = source.split('+').map((name) => named(fields, name));
      return { key, source: id.name, kind, id };
    }
    const field = { ...named(fields, source), key, source };
    if (named(api.enums, type)) return { ...field, meaning: 'enum', enum: type };
    return named(api.aliases, type) ? { ...field, handle: type } : field;
  };
  return { ...event, fields: entries.map(describe) };
}

function refuseClashes(calls) {
  const seen = new Map();
  for (const { name, owner, made, words } of calls) {
    const key = `${owner ?? made} ${words}`;
    if (seen.has(key)) throw new Error(`${name} and ${seen.get(key)} would be one method`);
    seen.set(key, name);
  }
}

export function readBindings(includeDirectory) {
  const api = readApi(includeDirectory);
  api.structs = api.structs.map((struct) => describeStruct(api, struct));
  api.enums = api.enums.map(describeEnum);
  api.events = named(api.enums, 'gw_event_type').values.map((event) => describeEvent(api, event));
  api.calls = api.functions.filter(({ name }) => !LEFT_OUT.has(name)).map((f) => readCall(api, f));
  refuseClashes(api.calls);
  return api;
}
