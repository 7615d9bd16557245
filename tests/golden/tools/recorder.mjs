// Prints a C header that, included before a program's own code, records each call that the program
// makes to the library. The bindings' tests make the same calls, and must get the same answers.
//
// The trace goes to the file that $GW_TRACE names. It is a run of items, each a 32-bit tag, a 32-bit
// length and that many bytes. A call is its name, its inputs, its result code and, if it succeeded,
// its outputs. An object is its address, and a NULL pointer has the length 0xFFFFFFFF.
import { readBindings } from '../../../scripts/api/bindings.mjs';

const PRELUDE = `#include <groundwork/groundwork.h>
#include <stdio.h>
#include <stdlib.h>

enum { TRACE_CALL, TRACE_INPUT, TRACE_CODE, TRACE_OUTPUT };

__attribute__((weak)) FILE *trace_file;

static inline void trace(uint32_t tag, const void *bytes, size_t size)
{
    trace_file = trace_file ? trace_file : fopen(getenv("GW_TRACE"), "wb");
    uint32_t head[2] = {tag, bytes ? (uint32_t)size : UINT32_MAX};
    fwrite(head, sizeof head, 1, trace_file);
    if (bytes) {
        fwrite(bytes, 1, size, trace_file);
    }
}
`;

const one = ({ name, type }) =>
  type.pointers > 0 ? `${name}, sizeof *${name}` : `&${name}, sizeof ${name}`;
const many = ({ name }, count) => `${name}, (size_t)${count} * sizeof *${name}`;
const address = ({ name }) => `${name} ? &${name} : NULL, sizeof ${name}`;

function inputsOf({ role, params: [first, second, third, fourth, fifth] }, call) {
  if (role === 'self' || role === 'object') return [address(first)];
  if (role === 'value' || role === 'params') return [one(first)];
  if (role === 'array') return [many(first, second.name)];
  if (role === 'buffer') return call.chosenCapacity ? [one(second)] : [];
  if (role !== 'triangles') return [];
  const tags = fifth ? [many(fifth, fourth.name)] : [];
  return [many(first, second.name), many(third, `3 * ${fourth.name}`), ...tags];
}

function outputsOf({ role, type, params: [first, second, third] }, call) {
  if (call.form === 'events') return role === 'output' ? [many({ name: 'answer' }, '*count')] : [];
  if (role === 'output' || role === 'paramsOut' || role === 'created') return [one(first)];
  if (role === 'buffer') return [many(first, `*${third.name}`)];
  return role === 'array' && !type.const ? [many(first, second.name)] : [];
}

function wrapper(call) {
  const { name, form, params, returns, args } = call;
  const invocation = `${name}(${params.map((param) => param.name).join(', ')})`;
  const isVoid = returns.kind === 'void';
  const answer = { getter: '&answer, sizeof answer', view: address({ name: 'answer' }) }[form];
  const outputs = [...args.flatMap((arg) => outputsOf(arg, call)), ...(answer ? [answer] : [])];
  const list = params.map((param) => `${param.type.text} ${param.name}`).join(', ') || 'void';
  return `static inline ${returns.text} traced_${name}(${list})
{
    trace(TRACE_CALL, "${name}", ${name.length});
    ${args
      .flatMap((arg) => inputsOf(arg, call))
      .map((input) => `trace(TRACE_INPUT, ${input});`)
      .join('\n    ')}
    ${isVoid ? '' : `${returns.text} answer = `}${invocation};
    gw_result code = ${returns.name === 'gw_result' ? 'answer' : 'GW_OK'};
    trace(TRACE_CODE, &code, sizeof code);
    if (code == GW_OK) {
        ${outputs.map((output) => `trace(TRACE_OUTPUT, ${output});`).join('\n        ')}
    }
    return${isVoid ? '' : ' answer'};
}
#define ${name} traced_${name}
`;
}

const recorded = readBindings().calls.filter(
  ({ isByHand, form, name }) => !isByHand && form !== 'table' && name !== 'gw_version',
);
console.log([PRELUDE, ...recorded.map(wrapper)].join('\n'));
