import type { Files } from '../level/files';
import { thingsOf, type Scene } from './format';

/** One line for each entry of a list, as the project's own scenes have. Paths lead the program to the same files. */
export function writeScene(given: Scene, files: Files): string {
  const scene = structuredClone(given);
  const found = (path: string) => files.find(path) ?? path;
  for (const owner of [scene.level, ...thingsOf(scene).map((thing) => thing.given)])
    owner.file &&= found(owner.file);
  scene.level.navmesh &&= found(scene.level.navmesh);
  const lines = Object.entries(scene).flatMap(([key, value]) => {
    if (value === undefined) return [];
    const text = Array.isArray(value)
      ? `[${value.map((entry) => `\n    ${JSON.stringify(entry)}`).join(',')}\n  ]`
      : JSON.stringify(value);
    return `  ${JSON.stringify(key)}: ${text}`;
  });
  return `{\n${lines.join(',\n')}\n}\n`;
}
