// node scripts/amalgamate/write.mjs FOLDER: writes the core as two files, groundwork.h and groundwork.c.
//
// Each header is pasted where it is first included. In one file, private names that are used twice
// would clash, so the later of each such pair, which is never a public one, takes its file's name as a suffix, in that file and in
// all that include it.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { macrosOf, privateNames, rename } from './names.mjs';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const [SOURCE, INCLUDE] = [join(ROOT, 'src'), join(ROOT, 'include')];
const INCLUSION = /^#include [<"](.+)[>"].*\n/gm;

const PRELUDE = `#define GW_SINGLE_FILE

/* Clang excuses an unused inline function only while it is in a header. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wunused-function"
#endif
`;

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((file) => /\.[ch]$/.test(file))
    .sort()
    .map((file) => join(folder, file));

const texts = new Map(
  [...filesIn(INCLUDE), ...filesIn(SOURCE)].map((file) => [file, readFileSync(file, 'utf8')]),
);

/** The file that `from` includes by this name, or undefined for one of the C library's. */
const resolve = (from, name) =>
  [dirname(from), SOURCE, INCLUDE].map((folder) => join(folder, name)).find(existsSync);

/** The file, and all that it includes however indirectly. */
function closureOf(file, found = new Set()) {
  found.add(file);
  for (const [, name] of texts.get(file).matchAll(INCLUSION)) {
    const included = resolve(file, name);
    if (included && !found.has(included)) closureOf(included, found);
  }
  return found;
}

function renameClashes(files) {
  const closures = new Map(files.map((file) => [file, closureOf(file)]));
  const seeing = (file) => files.filter((each) => closures.get(each).has(file));
  const declared = files.map((file) => [file, privateNames(texts.get(file))]);
  const declarers = new Map();
  for (const [file, names] of declared) {
    for (const name of names) {
      const earlier = declarers.get(name) ?? [];
      // Where one file sees both declarations, they are of one thing.
      const isOwn = !seeing(file).some((each) => earlier.some((e) => closures.get(each).has(e)));
      declarers.set(name, [...earlier, file]);
      if (earlier.length === 0 || !isOwn) continue;
      if (!file.startsWith(SOURCE)) throw new Error(`${name} is in two public headers`);
      const suffix = relative(SOURCE, file).replace(/\W/g, '_');
      for (const each of seeing(file)) {
        texts.set(each, rename(texts.get(each), name, `${name}_${suffix}`));
      }
    }
  }
}

const pasted = new Set();

function paste(file) {
  if (pasted.has(file)) return '';
  pasted.add(file);
  const text = texts.get(file).replace(INCLUSION, (line, name) => {
    const included = resolve(file, name);
    return included ? paste(included) : line;
  });
  const undone = file.endsWith('.c') ? macrosOf(texts.get(file)) : [];
  const ending = undone.map((name) => `#undef ${name}\n`).join('');
  return `\n/* ---- ${relative(ROOT, file)} */\n\n${text}${ending}`;
}

const banner = (use) => `/*
 * Groundwork in two files. ${use}
 * Written by scripts/amalgamate/write.mjs: edit the sources that are named below, and not this.
 *
${readFileSync(join(ROOT, 'LICENSE'), 'utf8').trim().replace(/^/gm, ' * ').replace(/ +$/gm, '')}
 */
`;

const folder = process.argv[2];
if (!folder) {
  console.error('usage: node scripts/amalgamate/write.mjs FOLDER');
  process.exit(2);
}
const files = [...texts.keys()];
renameClashes(files);
const header = [join(INCLUDE, 'groundwork/groundwork.h'), ...filesIn(INCLUDE)].map(paste).join('');
// The pragmas that keep arithmetic exact must precede every function, the C library's too.
const first = join(SOURCE, 'base/strict_float.h');
const source = [first, ...files.filter((file) => file.endsWith('.c'))].map(paste);
source.splice(1, 0, '\n#include "groundwork.h"\n');

mkdirSync(folder, { recursive: true });
writeFileSync(
  join(folder, 'groundwork.h'),
  banner('Include this, and compile groundwork.c.') + header,
);
writeFileSync(
  join(folder, 'groundwork.c'),
  `${banner('Compile this as C11 or later. It needs no flags.')}${PRELUDE}${source.join('')}`,
);
