// A model as its file has it, and as a scene's `level` key scales, turns and sorts it.
import { MAX_COORDINATE } from 'groundwork-mechanics';
import type * as THREE from 'three';
import { FileFault, type Role, type Survey } from './survey';

/** How a material looks. */
export interface Look {
  name: string;
  /** Linear. Undefined when the file gives none. */
  color?: THREE.Color | undefined;
  map?: THREE.Texture | undefined;
  alphaTest?: number;
}

/** The triangles of one material on one node, with three corners each. */
export interface ModelMesh {
  /** Its own, then those of the nodes above it. */
  names: string[];
  look: Look;
  positions: Float32Array;
  uvs?: Float32Array | undefined;
  colors?: Float32Array | undefined;
}

export interface Model {
  meshes: ModelMesh[];
  /** Each reads on from the file's name. */
  warnings: string[];
}

export type ImportOptions = { scale?: number; up?: 'y' | 'z' } & Partial<Record<Role, string[]>>;

export interface PlacedModel {
  solid: ModelMesh[];
  drawn: ModelMesh[];
  navmesh: ModelMesh[];
  warnings: string[];
}

export const missingTexture = (name: string): string =>
  `lacks its texture ${name}, and is drawn without it`;

/** In the order in which they win over each other. */
const PRECEDENCE: Role[] = ['ignore', 'navmesh_only', 'collision_only', 'visible_only'];

function inMetres({ positions, names }: ModelMesh, { scale = 1, up }: ImportOptions): Float32Array {
  const placed = new Float32Array(positions.length);
  for (let i = 0; i < positions.length; i += 3) {
    const [x = 0, y = 0, z = 0] = positions.subarray(i, i + 3);
    placed[i] = scale * x;
    placed[i + 1] = scale * (up === 'z' ? z : y);
    placed[i + 2] = scale * (up === 'z' ? -y : z);
  }
  const far = placed.find((value) => !(Math.abs(value) <= MAX_COORDINATE));
  if (far === undefined) return placed;
  throw new FileFault(
    Number.isFinite(far)
      ? `has a vertex past the limit of ${MAX_COORDINATE} m from the origin: if the file is not in metres, give its scale`
      : `has NaN or infinity in mesh "${names[0] ?? ''}"`,
  );
}

export function placeModel(model: Model, options: ImportOptions, survey: Survey): PlacedModel {
  const placed: PlacedModel = { solid: [], drawn: [], navmesh: [], warnings: [...model.warnings] };
  const rules = PRECEDENCE.flatMap((role) =>
    (options[role] ?? []).map((pattern) => ({ role, pattern })),
  );
  const unused = new Set(rules);
  for (const mesh of model.meshes) {
    const matching = rules.filter(({ pattern }) =>
      [mesh.look.name, ...mesh.names].some((name) => survey.matches(pattern, name)),
    );
    for (const rule of matching) unused.delete(rule);
    const role = matching[0]?.role;
    if (role === 'ignore') continue;
    const moved = { ...mesh, positions: inMetres(mesh, options) };
    if (role === 'navmesh_only') placed.navmesh.push(moved);
    if (!role || role === 'collision_only') placed.solid.push(moved);
    if (!role || role === 'visible_only') placed.drawn.push(moved);
  }
  if (placed.solid.length === 0)
    throw new FileFault('has nothing solid left: the patterns match all of its triangles');
  for (const { pattern } of unused)
    placed.warnings.push(`has no material, object or node that matches "${pattern}"`);
  return placed;
}

export function joined(lists: Float32Array[]): Float32Array {
  const whole = new Float32Array(lists.reduce((sum, list) => sum + list.length, 0));
  lists.reduce((at, list) => (whole.set(list, at), at + list.length), 0);
  return whole;
}

export const cornersOf = (meshes: ModelMesh[]): Float32Array =>
  joined(meshes.map(({ positions }) => positions));

/** Lets the page draw and answer in the midst of long work. */
export const breathe = (): Promise<void> => new Promise((resume) => setTimeout(resume));
