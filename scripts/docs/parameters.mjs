// Writes docs/parameters.md from the parameter tables. With --check, fails if it is out of date.
import { readFileSync, writeFileSync } from 'node:fs';
import { readWholeApi } from '../api/whole.mjs';

const PAGE = new URL('../../docs/parameters.md', import.meta.url);

const choicesOf = ({ choices }) => (Array.isArray(choices) ? choices : choices.split('|'));
const kindOf = ({ kind }) => String(kind).toLowerCase();

function defaultOf(param) {
  if (kindOf(param) === 'enum') return `\`${choicesOf(param)[param.default]}\``;
  if (kindOf(param) === 'flag') return param.default ? 'on' : 'off';
  if (kindOf(param) === 'mask') return `0x${param.default.toString(16).toUpperCase()}`;
  const value = Array.isArray(param.default) ? `(${param.default.join(', ')})` : param.default;
  return `${value} ${param.unit}`.trim();
}

function rangeOf(param) {
  if (kindOf(param) === 'enum') {
    return choicesOf(param)
      .map((choice) => `\`${choice}\``)
      .join(', ');
  }
  return { flag: 'on, off', mask: 'any bits' }[kindOf(param)] ?? `${param.min} to ${param.max}`;
}

const row = (param) =>
  `| \`${param.name}\` | ${defaultOf(param)} | ${rangeOf(param)} | ${param.help} |`;

const section = ({ name, header, params }) => `## \`${name}\`

In \`groundwork/${header}\`.

| Name | Default | Range | Meaning |
|---|---|---|---|
${params.map(row).join('\n')}
`;

const page = `# Parameters

Generated from the headers by \`node scripts/docs/parameters.mjs\`. A name is the same in C and in a
scene's \`params\`. A vector's range holds for each of its three numbers, and colours are linear.

${readWholeApi().tables.map(section).join('\n')}`;

if (!process.argv.includes('--check')) {
  writeFileSync(PAGE, page);
} else if (readFileSync(PAGE, 'utf8') !== page) {
  console.error('docs/parameters.md is out of date: run node scripts/docs/parameters.mjs');
  process.exitCode = 1;
}
