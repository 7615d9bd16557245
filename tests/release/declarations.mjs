// node declarations.mjs typescript|csharp FOLDER: fails unless the generated files in FOLDER still
// declare all that those of 1.0.0 did. The generators read comments, so a new wording could
// otherwise change a released type.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ARCHIVE = fileURLToPath(new URL('groundwork-1.0.0.tar.gz', import.meta.url));

/** Each binding's declarations, less what may change without breaking a program. */
const LANGUAGES = {
  typescript: {
    files: /^(calls|types)\.d\.ts$/,
    holder: /^export .*?\b(?:class|interface|type|function|const) (\w+)/,
    members: (line) =>
      (/^export type \w+ = '/.test(line) ? line.split(/ [=|] |;/) : [line])
        .map((text) => text.replace(/\bapi\.|^import .*|^(export declare const \w+) = .*/g, '$1'))
        .map((text) => text.replace(/\b(types\.)?[A-Z]\w+Id\b/g, 'number'))
        .map((text) => text.replace('bigint | number', 'bigint').trim()),
  },
  csharp: {
    files: /\.g\.cs$/,
    holder: /^ {4}(?:public|internal) .*?\b(?:class|struct|enum) (\w+)/,
    members: (line) =>
      /^ {8}(public |\w+ = \d+,$)/.test(line)
        ? [line.replace(/ = null\b|(?<=const .*) = .*|(?<= =>).*/g, '').trim()]
        : [],
  },
};

function declarationsIn(text, { holder, members }) {
  let name = '';
  return text
    .replace(/\/\*\*[^]*?\*\//g, '')
    .split('\n')
    .flatMap((line) => {
      name = line.match(holder)?.[1] ?? name;
      const isPublic = !name.startsWith('Native');
      return members(line).flatMap((member) => (member && isPublic ? `${name}: ${member}` : []));
    });
}

const [language, folder] = process.argv.slice(2);
const rules = LANGUAGES[language];
const files = readdirSync(folder).filter((file) => rules.files.test(file));
const today = files.map((file) => readFileSync(join(folder, file), 'utf8')).join('\n');
const present = new Set(declarationsIn(today, rules));
const before = execFileSync('tar', ['-xzOf', ARCHIVE, `generated/${language}`]).toString();
const released = declarationsIn(before, rules);
const lost = released.filter((declaration) => !present.has(declaration));

for (const declaration of lost) console.error(`released, and no longer declared: ${declaration}`);
console.log(
  `${released.length - lost.length} of the ${released.length} declarations of 1.0.0 stand`,
);
process.exitCode = lost.length > 0 || released.length === 0 ? 1 : 0;
