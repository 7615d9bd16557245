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
import { INCLUDES, PROGRAMS, translateInclude, translateProgram } from './shaders.mjs';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const [built, version] = process.argv.slice(2);
const target = join(built, 'unity/package');

/** Each native library, with its runtime's name in .NET and its platform's names in Unity. */
const LIBRARIES = {
  'Plugins/x86_64/libgroundwork.so': ['linux-x64', 'Linux', 'Linux64', 'x86_64'],
  'Plugins/x86_64/groundwork.dll': ['win-x64', 'Windows', 'Win64', 'x86_64'],
  'Plugins/x86_64/libgroundwork.dylib': ['osx-x64', 'OSX', 'OSXUniversal', 'x86_64'],
  'Plugins/ARM64/libgroundwork.dylib': ['osx-arm64', 'OSX', 'OSXUniversal', 'ARM64'],
};

/** The two-file build, which Unity compiles into the players of these platforms. */
const SOURCE = 'Plugins/Source';
const SOURCE_PLATFORMS = ['Android: Android', 'WebGL: WebGL', 'iPhone: iOS'];

function platformEntry(platform, settings, enabled = 1) {
  const lines = Object.entries(settings).map(([key, value]) => `\n        ${key}: ${value}`);
  return `  - first:
      ${platform}
    second:
      enabled: ${enabled}
      settings:${lines.join('') || ' {}'}
`;
}

function platformsOf(path) {
  if (posix.dirname(path) === SOURCE) {
    return SOURCE_PLATFORMS.map((platform) => platformEntry(platform, {}));
  }
  if (!LIBRARIES[path]) return [];
  const [, OS, player, CPU] = LIBRARIES[path];
  return [
    platformEntry('Editor: Editor', { CPU, DefaultValueInitialized: true, OS }),
    platformEntry(`Standalone: ${player}`, { CPU }),
  ];
}

function importerOf(path) {
  const platforms = platformsOf(path).join('');
  const head = 'PluginImporter:\n  serializedVersion: 2\n  platformData:\n';
  return platforms && head + platformEntry('Any:', {}, 0) + platforms;
}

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
    write(`${path}.meta`, `fileFormatVersion: 2\nguid: ${guid}\n${kind}${importerOf(path)}`);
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
copy(join(built, 'two-files'), SOURCE);
for (const [path, [runtime]] of Object.entries(LIBRARIES)) {
  const library = join(built, 'runtimes', runtime, 'native', posix.basename(path));
  if (existsSync(library)) copy(library, path);
  else console.log(`skipped: ${path}, since there is no ${runtime} build`);
}

const api = readApi();
for (const name of Object.keys(PROGRAMS)) {
  write(`Shaders/Resources/Groundwork/${name}.shader`, translateProgram(name, api));
}
for (const [name, include] of Object.entries(INCLUDES)) {
  write(`Shaders/${name}.hlsl`, translateInclude(name, include));
}

const manifest = JSON.parse(readFileSync(join(target, 'package.json'), 'utf8'));
write(
  'package.json',
  `${JSON.stringify({ name: manifest.name, version, ...manifest }, null, 2)}\n`,
);
writeMetaFiles('.');
