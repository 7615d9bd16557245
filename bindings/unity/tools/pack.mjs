// node pack.mjs BUILT VERSION: assembles the Unity package in BUILT/unity/package, from package/, the
// C# binding, the shaders and the native libraries, and gives each of its files a .meta file.
import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readApi } from '../../../scripts/api/model.mjs';
import { PROGRAMS, translateHoles, translateProgram } from './shaders.mjs';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const [built, version] = process.argv.slice(2);
const target = join(built, 'unity/package');

const PLUGINS = {
  'Plugins/x86_64/libgroundwork.so': { runtime: 'linux-x64', os: 'Linux', player: 'Linux64' },
  'Plugins/x86_64/groundwork.dll': { runtime: 'win-x64', os: 'Windows', player: 'Win64' },
};

const pluginImporter = ({ os, player }) => `PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: x86_64
        DefaultValueInitialized: true
        OS: ${os}
  - first:
      Standalone: ${player}
    second:
      enabled: 1
      settings:
        CPU: x86_64
`;

function write(path, text) {
  mkdirSync(dirname(join(target, path)), { recursive: true });
  writeFileSync(join(target, path), text);
}

// Scenes name a script by its GUID, which comes from its path: never move or rename a component.
function writeMetaFiles(folder) {
  for (const entry of readdirSync(join(target, folder), { withFileTypes: true })) {
    const path = posix.join(folder, entry.name);
    const guid = createHash('md5').update(`groundwork/${path}`).digest('hex');
    const kind = entry.isDirectory() ? 'folderAsset: yes\n' : '';
    const importer = PLUGINS[path] ? pluginImporter(PLUGINS[path]) : '';
    write(`${path}.meta`, `fileFormatVersion: 2\nguid: ${guid}\n${kind}${importer}`);
    if (entry.isDirectory()) writeMetaFiles(path);
  }
}

const copy = (from, to) => cpSync(from, join(target, to), { recursive: true });

rmSync(target, { recursive: true, force: true });
copy(join(ROOT, 'bindings/unity/package'), '.');
copy(join(ROOT, 'bindings/unity/README.md'), 'README.md');
copy(join(ROOT, 'LICENSE'), 'LICENSE.md');
copy(join(ROOT, 'bindings/dotnet/src'), 'Core');
copy(join(built, 'generated'), 'Core/Generated');
for (const [path, { runtime }] of Object.entries(PLUGINS)) {
  const library = join(built, 'runtimes', runtime, 'native', posix.basename(path));
  if (existsSync(library)) copy(library, path);
  else console.log(`skipped: ${path}, since there is no ${runtime} build`);
}

const api = readApi();
for (const name of Object.keys(PROGRAMS)) {
  write(`Shaders/Resources/Groundwork/${name}.shader`, translateProgram(name, api));
}
write('Shaders/Holes.hlsl', translateHoles());

const manifest = JSON.parse(readFileSync(join(target, 'package.json'), 'utf8'));
write(
  'package.json',
  `${JSON.stringify({ name: manifest.name, version, ...manifest }, null, 2)}\n`,
);
writeMetaFiles('.');
