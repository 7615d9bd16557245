// From a scene's file or a bare level to all that a game needs.
import { Hulls, Level, MAX_AREAS, MAX_MATERIALS, Navmesh, tables } from 'groundwork-mechanics';
import type { BakeOptions } from 'groundwork-mechanics/recast';
import * as THREE from 'three';
import { bakeAside, type Task } from '../level/bake';
import { baseName, type Files } from '../level/files';
import {
  breathe,
  cornersOf,
  placeModel,
  type ImportOptions,
  type Model,
  type ModelMesh,
  type PlacedModel,
} from '../level/model';
import { readModel } from '../level/read';
import { FileFault, Survey, type Doubts, type Role } from '../level/survey';
import { heroOf, sizeOf, thingsOf, type Scene, type SceneLevel, type SceneThing } from './format';
import { wholeOptionsOf } from './params';
import { readScene } from './read';
import { addPlayer, starterScene } from './starter';

export interface Source {
  files: Files;
  /** Of a scene or a bare level. */
  path: string;
  /** What the user has set, over the scene's own `level`. */
  fixes?: ImportOptions;
}

/** What was noticed on the way. It is filled in even when opening fails. */
export interface Findings {
  level?: SceneLevel;
  doubts?: Doubts;
  warnings: string[];
  /** Keys of the scene that the page does not honour. */
  unused: string[];
  hints: { name: string; what: string; role: Role }[];
}

/** A part's, a prop's or a tile's triangles, in its own coordinates. */
export interface Shape {
  drawn: ModelMesh[];
  solid: ModelMesh[];
  corners: Float32Array;
  level?: Level;
  hulls?: Hulls;
}

/** Ready to be played on, any number of times. */
export class Arena {
  readonly shapes = new Map<SceneThing, Shape>();
  /** Of the level with its tiles. */
  ground: Shape = { drawn: [], solid: [], corners: new Float32Array() };
  level!: Level;
  navmesh!: Navmesh;
  /** The materials that the scene names, from number 1. The rest are all 0. */
  materials: string[] = [];

  constructor(
    readonly source: Source,
    public scene: Scene,
  ) {}

  levelOf({ solid, corners }: Shape): Level {
    const materials = new Uint8Array(corners.length / 9);
    solid.reduce((at, { look, positions }) => {
      materials.fill(this.materials.indexOf(look.name) + 1, at, at + positions.length / 9);
      return at + positions.length / 9;
    }, 0);
    return new Level({ positions: corners, materials });
  }

  dispose(): void {
    for (const { drawn, level, hulls } of new Set([this.ground, ...this.shapes.values()])) {
      for (const { look } of drawn) look.map?.dispose();
      level?.dispose();
      hulls?.dispose();
    }
    (this.level as Level | undefined)?.dispose();
    (this.navmesh as Navmesh | undefined)?.dispose();
  }
}

const shapeOf = ({ drawn, solid }: Pick<PlacedModel, 'drawn' | 'solid'>): Shape => ({
  drawn,
  solid,
  corners: cornersOf(solid),
});

function boxShape(thing: SceneThing): Shape {
  const positions = new THREE.BoxGeometry(...sizeOf(thing)).toNonIndexed().attributes.position
    ?.array as Float32Array;
  return shapeOf({
    drawn: [],
    solid: [{ names: [], look: { name: thing.material ?? '' }, positions }],
  });
}

function navmeshOf(meshes: ModelMesh[]): Navmesh {
  const areas = meshes.flatMap(({ look, positions }) => {
    const area = Number(/^area(\d+)$/.exec(look.name)?.[1] ?? 0);
    return Array<number>(positions.length / 9).fill(area < MAX_AREAS ? area : 0);
  });
  return new Navmesh({ positions: cornersOf(meshes), areas });
}

/** In version 2, for the scene's own characters, and the player that it may yet be given. */
function bakeOptionsOf(scene: Scene): BakeOptions {
  const characters = [
    ...(scene.characters ?? []),
    ...(heroOf(scene) || scene.time_limit ? [] : [{}]),
  ] as SceneThing[];
  const bodies =
    scene.version > 1
      ? characters.map(({ params }) => wholeOptionsOf(tables.character, params))
      : [];
  const extreme = (pick: typeof Math.min, key: 'radius' | 'height' | 'stepHeight') =>
    bodies.length > 0 ? pick(...bodies.map((body) => body[key])) : undefined;
  const { bake = {} } = scene;
  return {
    agentRadius: Math.max(bake.agent_radius ?? extreme(Math.min, 'radius') ?? 0.5, 0.03),
    agentHeight: bake.agent_height ?? extreme(Math.min, 'height'),
    stepHeight: bake.step_height ?? extreme(Math.max, 'stepHeight'),
    maxSlope: bake.max_slope,
    cellSize: bake.cell_size,
  };
}

class Loader {
  readonly #models = new Map<string, Promise<Model>>();

  constructor(
    private readonly arena: Arena,
    private readonly survey: Survey,
    private readonly findings: Findings,
    private readonly task: Task,
  ) {}

  async load(isBare: boolean): Promise<void> {
    const { arena, findings } = this;
    const { level } = arena.scene;
    const placed = await this.#model(level.file, level);
    findings.doubts = this.survey.doubt(cornersOf(placed.solid), level.scale ?? 1, level.up ?? 'y');
    const names = new Set(
      placed.solid
        .filter((mesh) => placed.drawn.includes(mesh))
        .flatMap(({ look, names }) => [look.name, ...names]),
    );
    findings.hints = [...names].flatMap((name) => {
      const meaning = this.survey.meaningOf(name);
      return meaning ? [{ name, ...meaning }] : [];
    });
    arena.materials = this.#namedMaterials();
    await this.#loadShapes();
    arena.ground = this.#withTiles(placed);
    arena.level = arena.levelOf(arena.ground);
    await this.#loadNavmesh(placed, isBare);
    addPlayer(arena.scene, arena.level, arena.navmesh);
  }

  async #model(path: string, options: ImportOptions): Promise<PlacedModel> {
    const { files, path: opened } = this.arena.source;
    this.task.signal.throwIfAborted();
    try {
      const model = this.#models.get(path) ?? readModel(path, files);
      this.#models.set(path, model);
      const placed = placeModel(await model, options, this.survey);
      this.findings.warnings.push(
        ...placed.warnings.map((warning) => `${baseName(path)} ${warning}.`),
      );
      return placed;
    } catch (error) {
      throw error instanceof FileFault && path !== opened
        ? new FileFault(`names ${path}, which ${error.message}`)
        : error;
    }
  }

  #namedMaterials(): string[] {
    const { materials = {}, grass = [] } = this.arena.scene;
    const names = [
      ...new Set([...Object.keys(materials), ...grass.flatMap((field) => field.materials ?? [])]),
    ];
    if (names.length >= MAX_MATERIALS)
      throw new FileFault(`names more than the limit of ${MAX_MATERIALS - 1} materials`);
    return names;
  }

  async #loadShapes(): Promise<void> {
    const { arena } = this;
    const { scale = 1, up } = arena.scene.level;
    const shared = new Map<string, Shape>();
    const things = thingsOf(arena.scene).filter(
      ({ kind, given }) => given.file ?? kind === 'parts',
    );
    const paths = new Set(things.flatMap(({ given }) => given.file ?? []));
    for (const path of paths)
      this.#models.set(path, this.#models.get(path) ?? readModel(path, arena.source.files));
    await Promise.allSettled(this.#models.values());
    for (const { kind, given } of things) {
      const key = JSON.stringify([given.file, given.scale, given.size, given.material]);
      const shape =
        shared.get(key) ??
        (given.file
          ? shapeOf(await this.#model(given.file, { scale: scale * (given.scale ?? 1), up }))
          : boxShape(given));
      shared.set(key, shape);
      arena.shapes.set(given, shape);
      if (kind === 'parts') shape.level ??= arena.levelOf(shape);
      if (kind === 'props' && !shape.hulls) {
        shape.hulls = Hulls.createFromModel({ positions: shape.corners });
        await breathe();
      }
    }
  }

  /** The page does not stream: every tile is part of the level from the start. */
  #withTiles({ drawn, solid }: PlacedModel): Shape {
    const tiles = (list: 'drawn' | 'solid') =>
      (this.arena.scene.tiles ?? []).flatMap((tile) =>
        (this.arena.shapes.get(tile)?.[list] ?? []).map((mesh) => ({
          ...mesh,
          positions: mesh.positions.map((value, i) => value + (tile.position?.[i % 3] ?? 0)),
        })),
      );
    return shapeOf({ drawn: [...drawn, ...tiles('drawn')], solid: [...solid, ...tiles('solid')] });
  }

  async #loadNavmesh(placed: PlacedModel, isBare: boolean): Promise<void> {
    const { arena } = this;
    const { scene } = arena;
    const { navmesh: file, scale, up, bake_min: min, bake_max: max } = scene.level;
    const given = file ? (await this.#model(file, { scale, up })).solid : placed.navmesh;
    if (given.length > 0) arena.navmesh = navmeshOf(given);
    if (given.length > 0 && !isBare) return;
    const { placement, navmesh } = await bakeAside(
      {
        corners: arena.ground.corners,
        options: given.length > 0 ? undefined : bakeOptionsOf(scene),
        focus: isBare
          ? undefined
          : (thingsOf(scene).find(({ kind, given }) => kind !== 'tiles' && given.position)?.given
              .position ?? [0, 0, 0]),
        box: min && max && [min, max],
      },
      this.task,
    );
    if (placement) arena.scene = starterScene(scene.level, placement);
    if (navmesh?.areas.length === 0) throw new FileFault('has no floor with room for a character');
    if (navmesh) arena.navmesh = new Navmesh({ positions: navmesh.corners, areas: navmesh.areas });
  }
}

export async function loadArena(source: Source, findings: Findings, task: Task): Promise<Arena> {
  const { files, path, fixes } = source;
  const isBare = !/\.json$/i.test(path);
  task.progress('Reading');
  const { scene, unused } = isBare
    ? { scene: { version: 2, level: { file: path } } satisfies Scene as Scene, unused: [] }
    : readScene((await files.read(path)) ?? new Uint8Array());
  findings.unused = unused;
  findings.level = Object.assign(scene.level, fixes);
  const arena = new Arena(source, scene);
  try {
    await new Loader(arena, await Survey.create(), findings, task).load(isBare);
    task.signal.throwIfAborted();
    return arena;
  } catch (error) {
    arena.dispose();
    throw error;
  }
}
