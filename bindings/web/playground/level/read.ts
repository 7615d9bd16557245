import type { Files } from './files';
import type { Model } from './model';
import { readObj } from './obj';
import { FileFault, Survey } from './survey';

/** Throws a FileFault with the cause that the program would give. */
export async function readModel(path: string, files: Files): Promise<Model> {
  const bytes = await files.read(path);
  if (!bytes) throw new FileFault('is missing: drop it together with the scene');
  const survey = await Survey.create();
  const checked = survey.checkFile(path, bytes);
  if (/\.fbx$/i.test(path))
    throw new FileFault('is FBX, which only the groundwork program reads: export it as GLB');
  if (/\.obj$/i.test(path)) return readObj(checked.text, path, files);
  const { readGltf } = await import('./gltf');
  return readGltf(checked, { path, files, survey });
}
