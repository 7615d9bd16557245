// Checks the Markdown pages: each link leads to a file, and each snippet of code is quoted from a
// file that is compiled. A snippet names its file on the line before its fence, as
// `<!-- from examples/fire.c -->`, and must be a run of that file's lines, indentation aside.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const COMPILED = new Set(['c', 'cpp', 'cmake', 'csharp', 'cs', 'ts', 'tsx', 'js']);
const FENCE = /(?:<!-- from (\S+) -->\n)?^```(\w*)\n([^]*?)^```$/gm;

const unindented = (text) => text.replace(/^[ \t]+/gm, '');

function* snippetFaults(text) {
  for (const [, source, language, code] of text.matchAll(FENCE)) {
    const start = code.split('\n')[0];
    if (!source) {
      if (COMPILED.has(language)) yield `a snippet names no file: ${start}`;
    } else if (!existsSync(join(ROOT, source))) {
      yield `${source} does not exist`;
    } else if (!unindented(readFileSync(join(ROOT, source), 'utf8')).includes(unindented(code))) {
      yield `a snippet is not in ${source}: ${start}`;
    }
  }
}

function* linkFaults(page, text) {
  for (const [, target] of text.replace(FENCE, '').matchAll(/\]\((?!\w+:|#)([^)#\s]+)[^)]*\)/g)) {
    if (!existsSync(join(ROOT, dirname(page), target))) yield `${target} does not exist`;
  }
}

const listing = ['ls-files', '--cached', '--others', '--exclude-standard', '*.md'];
const pages = execFileSync('git', listing, { cwd: ROOT, encoding: 'utf8' })
  .split('\n')
  .filter(Boolean);
for (const page of pages) {
  const text = readFileSync(join(ROOT, page), 'utf8');
  for (const fault of [...snippetFaults(text), ...linkFaults(page, text)]) {
    console.error(`${page}: ${fault}`);
    process.exitCode = 1;
  }
}
