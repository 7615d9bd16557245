// Reads OBJ text that the survey has checked and normalised, so that each line is one plain statement.
import * as THREE from 'three';
import { MTLLoader, type MaterialInfo } from 'three/addons/loaders/MTLLoader.js';
import type { Files } from './files';
import { breathe, missingTexture, type Look, type Model, type ModelMesh } from './model';
import { triangulate } from './polygons';

/** As GW_OBJ_NAME_SEPARATOR. */
const NAME_SEPARATOR = '\x1F';
const LINES_A_BREATH = 40000;
const UNASSIGNED = 'DefaultMaterial';

/** Faces that follow each other with one group and one material. */
interface Run {
  names: string[];
  material: string;
  /** For each corner of each face, the index of its vertex and of its texture coordinate or -1. */
  faces: [number, number][][];
}

interface Statements {
  positions: number[];
  colors: number[];
  uvs: number[];
  runs: Run[];
  libraries: Set<string>;
}

async function readStatements(text: string): Promise<Statements> {
  const read: Statements = { positions: [], colors: [], uvs: [], runs: [], libraries: new Set() };
  const indexIn = (count: number, word = '0') =>
    Number(word) < 0 ? count + Number(word) : Number(word) - 1;
  let run: Run = { names: [], material: UNASSIGNED, faces: [] };
  for (const [number, line] of text.split('\n').entries()) {
    if (number % LINES_A_BREATH === LINES_A_BREATH - 1) await breathe();
    const [keyword, ...words] = line.split(' ');
    if (keyword === 'v') {
      read.positions.push(...words.slice(0, 3).map(Number));
      read.colors.push(...words.slice(3).map(Number));
    } else if (keyword === 'vt') {
      read.uvs.push(Number(words[0]), 1 - Number(words[1]));
    } else if (keyword === 'f') {
      if (run.faces.length === 0) read.runs.push(run);
      run.faces.push(
        words
          .map((word) => word.split('/'))
          .map(([vertex, uv]) => [
            indexIn(read.positions.length / 3, vertex),
            indexIn(read.uvs.length / 2, uv),
          ]),
      );
    } else if (keyword === 'g') {
      run = { ...run, names: words.join(' ').split(NAME_SEPARATOR, 2).reverse(), faces: [] };
    } else if (keyword === 'usemtl') {
      run = { ...run, material: words.join(' '), faces: [] };
    } else if (keyword === 'mtllib') {
      read.libraries.add(words.join(' '));
    }
  }
  return read;
}

function meshOf(
  { names, faces }: Run,
  look: Look,
  { positions, colors, uvs }: Statements,
): ModelMesh {
  const corners = faces.flatMap((face) =>
    face.length === 3
      ? face
      : triangulate(
          face.map(([vertex]) => new THREE.Vector3().fromArray(positions, 3 * vertex)),
        ).map((i) => face[i] ?? [0, -1]),
  );
  const gather = (list: number[], width: number, which: 0 | 1) =>
    new Float32Array(width * corners.length).map(
      (_, i) => list[width * (corners[Math.floor(i / width)]?.[which] ?? 0) + (i % width)] ?? 0,
    );
  const linear = (value: number) => new THREE.Color(value, 0, 0).convertSRGBToLinear().r;
  return {
    names,
    look,
    positions: gather(positions, 3, 0),
    uvs: look.map && gather(uvs, 2, 1),
    colors: colors.length > 0 ? gather(colors, 3, 0).map(linear) : undefined,
  };
}

async function readTexture(bytes: Uint8Array<ArrayBuffer>): Promise<THREE.Texture> {
  return Object.assign(new THREE.Texture(await createImageBitmap(new Blob([bytes]))), {
    colorSpace: THREE.SRGBColorSpace,
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    flipY: false,
    needsUpdate: true,
  });
}

export async function readObj(text: string, path: string, files: Files): Promise<Model> {
  const statements = await readStatements(text);
  const model: Model = { meshes: [], warnings: [] };
  const described = new Map<string, MaterialInfo>();
  for (const library of statements.libraries) {
    const { materialsInfo } = new MTLLoader().parse(
      new TextDecoder().decode(await files.read(library, path)),
      '',
    );
    for (const [name, info] of Object.entries(materialsInfo)) described.set(name, info);
  }
  const readLook = async (name: string): Promise<Look> => {
    const { kd, map_kd: map, map_d: opacity } = described.get(name) ?? {};
    // Options such as "-s 2 2 1" may come before the file's name.
    const file = map?.replace(/^(-\w+(\s+(-?[\d.]+|on|off))+\s+)+/, '');
    const bytes = file ? await files.read(file, path) : undefined;
    const texture = bytes && (await readTexture(bytes).catch(() => undefined));
    if (file && !texture) model.warnings.push(missingTexture(file));
    const color = kd?.every(Number.isFinite) ? new THREE.Color().fromArray(kd) : undefined;
    return { name, color, map: texture, alphaTest: opacity ? 0.5 : 0 };
  };
  const looks = new Map<string, Look>();
  for (const run of statements.runs) {
    const look = looks.get(run.material) ?? (await readLook(run.material));
    looks.set(run.material, look);
    model.meshes.push(meshOf(run, look, statements));
  }
  return model;
}
