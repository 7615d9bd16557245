import {
  GroundworkError,
  World,
  type CharacterId,
  type FieldId,
  type GroundworkEvent,
  type HoleId,
} from 'groundwork';
import { BoltMesh, FireMesh, GrassMesh, HoleMesh } from 'groundwork/three';
import * as THREE from 'three';
import { Figure } from '../look/figure';
import { disposeTree, levelMaterial } from '../look/surfaces';
import type { Arena } from './arena';
import { Props } from './props';
import type { Group, Settings } from './settings';

/** Props are on team 1, which is all that the player's chains strike. */
const PLAYER_TEAM = 2;

/** A copy of the level to draw. Textured materials stay, and the rest become the sandbox's stone. */
function dress({ model, layout }: Arena, holes: HoleMesh): [THREE.Object3D, THREE.Material[]] {
  const anchor = layout.start.clone().divideScalar(100).round().multiplyScalar(100);
  const dressed = new Map<THREE.Material, THREE.Material>();
  const scenery = model.clone();
  scenery.traverse((mesh) => {
    if (!(mesh instanceof THREE.Mesh)) return;
    const replace = (source: THREE.Material) => {
      const keeps =
        ('map' in source && source.map) ||
        source.vertexColors ||
        mesh instanceof THREE.InstancedMesh;
      const material =
        dressed.get(source) ??
        (keeps ? holes.cutOut(source.clone()) : levelMaterial(source, anchor, holes));
      dressed.set(source, material);
      return material;
    };
    const { material } = mesh as THREE.Mesh;
    mesh.material = Array.isArray(material) ? material.map(replace) : replace(material);
    mesh.castShadow = mesh.receiveShadow = true;
  });
  return [scenery, [...dressed.values()]];
}

/** One game on an arena: the world, what lives in it, and all that draws it. */
export class Game extends THREE.Group {
  readonly world: World;
  readonly props: Props;
  readonly hero: CharacterId;
  readonly hole: HoleId;
  /** How many events of each type there have been. */
  readonly tally: Partial<Record<GroundworkEvent['type'], number>> = {};
  readonly #figure: Figure;
  readonly #effects: { dispose: () => void }[];
  #field: FieldId | undefined;

  constructor(
    readonly arena: Arena,
    readonly settings: Settings,
  ) {
    super();
    const { start, yaw, hole, props } = arena.layout;
    const world = (this.world = new World(arena.level, { navmesh: arena.navmesh }));
    const holes = new HoleMesh(world);
    const effects = [holes, new GrassMesh(world), new FireMesh(world), new BoltMesh(world)];
    const [scenery, materials] = dress(arena, holes);
    this.props = new Props(world, arena.model, holes);
    this.#figure = new Figure(holes);
    this.#effects = [...effects, ...materials];
    this.add(...effects, scenery, this.props, this.#figure);

    for (const [kind, foot] of props) this.props.place(kind, foot);
    this.hero = world.jump.add(start, { facing: [-Math.sin(yaw), 0, -Math.cos(yaw)] });
    this.hole = world.hole.add(hole, settings.hole);
    for (const group of Object.keys(settings)) this.tune(group as Group);
    // Rapier answers rays only once it has stepped.
    this.step();
  }

  /** Brings what is alive into line with a group of the settings. */
  tune(group: Group): void {
    const { world, hero, settings } = this;
    if (group === 'lightningSystem') world.lightning.setSystemParams(settings[group]);
    if (group === 'character') world.jump.setParams(hero, settings[group]);
    if (group === 'firstJump') world.jump.setStage(hero, 1, settings[group]);
    if (group === 'secondJump') world.jump.setStage(hero, 2, settings[group]);
    if (group === 'hole') world.hole.setParams(this.hole, settings[group]);
    if (group === 'grass') this.#tuneGrass();
    if (group === 'rules') world.setRules(settings[group]);
  }

  step(): void {
    const { world, hero } = this;
    world.step();
    const events = world.events();
    for (const { type } of events) this.tally[type] = (this.tally[type] ?? 0) + 1;
    this.props.step(events, world.jump.getState(hero).position);
    if (world.getRules().charactersAreTargets) {
      world.space.setTargetParams(world.characterTarget(hero), { team: PLAYER_TEAM });
    }
  }

  pose(seconds: number): void {
    const { world } = this;
    this.#figure.pose(world.jump.getState(this.hero, world.alpha), world.time, seconds);
    this.props.pose(world.alpha, seconds);
  }

  override dispose(): void {
    for (const each of [...this.#effects, this.props]) each.dispose();
    disposeTree(this.#figure);
    this.world.dispose();
  }

  /** Some parameters lay a field out, and a change to one of those means sowing it again. */
  #tuneGrass(): void {
    const { grass } = this.world;
    const { box, materials } = this.arena.layout.meadow;
    const old = this.#field;
    if (old && succeeds('invalid', () => grass.setParams(old, this.settings.grass))) return;
    if (
      succeeds(
        'notFound',
        () => (this.#field = grass.scatter(box, { ...this.settings.grass, materials })),
      ) &&
      old
    ) {
      grass.remove(old);
    }
  }
}

/** False if the core refuses with `code`. */
export function succeeds(code: GroundworkError['code'], call: () => unknown): boolean {
  try {
    call();
    return true;
  } catch (error) {
    if (error instanceof GroundworkError && error.code === code) return false;
    throw error;
  }
}
