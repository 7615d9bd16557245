// Compiles survey.c, with the parts of the program that it calls, before Vite bundles the page.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Plugin } from 'vite';

const INCLUDES = [
  'include',
  'src',
  'sandbox',
  'adapters/assimp',
  'adapters/assimp/include',
  'adapters/recast/include',
];
const SOURCES = {
  'bindings/web/playground/native': /^survey/,
  'adapters/assimp': /^(formats|obj)\./,
  'sandbox/level': /^(crop|doubts|naming)\./,
  'sandbox/preview': /^placement/,
  'src/base': /^/,
  'src/level': /^(?!nav)/,
};

const changedAt = (path: string) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

export function surveyModule(repository: string): Plugin {
  const output = join(repository, 'build/web/survey.wasm');
  const files = Object.entries(SOURCES).flatMap(([folder, wanted]) =>
    readdirSync(join(repository, folder))
      .filter((name) => wanted.test(name))
      .map((name) => join(repository, folder, name)),
  );
  return {
    name: 'survey-module',
    buildStart() {
      if (files.every((file) => changedAt(file) < changedAt(output))) return;
      mkdirSync(dirname(output), { recursive: true });
      execFileSync(process.env.CLANG ?? 'clang', [
        ...['--target=wasm32-wasi', '-mexec-model=reactor'],
        ...['-std=c17', '-Os', '-ffp-contract=off', '-Wl,--strip-all', '-Wl,-zstack-size=524288'],
        ...INCLUDES.map((folder) => `-I${join(repository, folder)}`),
        ...files.filter((file) => file.endsWith('.c')),
        ...['-o', output],
      ]);
    },
  };
}
