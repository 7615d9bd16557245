// Draws a game: its level, its things and the five mechanics. It also says what is under a pointer.
import { BoltMesh, FireMesh, GrassMesh, HoleMesh } from 'groundwork-mechanics/three';
import * as THREE from 'three';
import type { Game } from '../game/game';
import { idOf, type Thing } from '../game/thing';
import type { Aim } from '../game/tools';
import type { Shape } from '../scene/arena';
import { colorOf } from '../scene/params';
import { Figure } from './figure';
import { ModelKit } from './models';
import { createScenery } from './scenery';
import { disposeTree } from './surfaces';

/** In metres. */
const LONGEST_POST = 2.2;
const YES = new THREE.Vector4(1);
const NO = new THREE.Vector4(0);

type Mesh = THREE.Mesh<THREE.BufferGeometry, THREE.Material>;
const meshesOf = (object: THREE.Object3D) => object.getObjectsByProperty('isMesh', true) as Mesh[];

function setUniform(object: THREE.Object3D, name: string, value: THREE.Vector4Like): void {
  for (const { material } of meshesOf(object))
    if (material instanceof THREE.ShaderMaterial)
      (material.uniforms[name]?.value as THREE.Vector4 | undefined)?.copy(value);
}

export class View extends THREE.Group {
  readonly #holes: HoleMesh;
  readonly #fire: FireMesh;
  readonly #effects: (THREE.Object3D & { dispose(): void })[];
  /** The level and the things. */
  readonly #solids = new THREE.Group();
  /** Props of one file share its geometry. */
  readonly #prototypes = new Map<Shape, THREE.Object3D>();
  /** What is gone keeps its materials until the game ends, and with them their compiled shaders. */
  readonly #retired = new THREE.Group();
  readonly #tinted: THREE.Object3D[] = [];

  constructor(private readonly game: Game) {
    super();
    const { world, arena, scene } = game;
    const holes = (this.#holes = new HoleMesh(world));
    this.#fire = new FireMesh(world);
    this.#effects = [holes, new GrassMesh(world), this.#fire, new BoltMesh(world)];
    this.#solids.add(createScenery(arena.ground.drawn, { holes, materials: scene.materials }));
    this.add(...this.#effects, this.#solids);
    for (const thing of game.things) this.show(thing);
  }

  /** Follows a thing's coming or going. */
  show(thing: Thing): void {
    if (thing.object) this.#retired.add(thing.object);
    const object = (thing.object = thing.id ? this.#create(thing) : undefined);
    if (!object) return;
    this.#solids.add(object);
    for (const mesh of thing.given.fuel ? meshesOf(object) : [])
      if (mesh.material instanceof THREE.MeshLambertMaterial)
        this.#fire.showBurning(mesh, thing.handle);
  }

  pose(seconds: number): void {
    const { world, things } = this.game;
    for (const thing of things) {
      const { object, before } = thing;
      if (!object || !thing.id) continue;
      if (object instanceof Figure) {
        const state = world.jump.getState(idOf(thing), world.alpha);
        object.pose(state, world.time, seconds);
        setUniform(object, 'u_in_shaft', state.inHole ? YES : NO);
        continue;
      }
      if (thing.kind === 'props' && !thing.given.file) {
        const { phase } = world.hole.getBodyState(idOf(thing));
        setUniform(object, 'u_in_shaft', phase === 'clear' || phase === 'atRim' ? NO : YES);
      }
      object.position.lerpVectors(before.position, thing.position, world.alpha);
      object.quaternion.slerpQuaternions(before.rotation, thing.rotation, world.alpha);
      if (thing.kind === 'parts') setUniform(object, 'u_rotation', object.quaternion);
    }
    this.#tintBurning();
  }

  /** The first surface of the level or of a thing, as it is drawn. The hero is not in the way. */
  pick(ray: THREE.Ray, reach: number): Aim | undefined {
    const { arena, things, hero } = this.game;
    const ground = arena.level.raycast(ray.origin, ray.at(reach, new THREE.Vector3()));
    const caster = new THREE.Raycaster(ray.origin, ray.direction, 0, ground?.distance ?? reach);
    const drawn = things
      .filter((thing) => thing.id && thing !== hero)
      .flatMap(({ object }) => object ?? []);
    for (const object of drawn) object.updateMatrixWorld();
    const [hit] = caster.intersectObjects(drawn);
    if (!hit)
      return ground
        ? { position: new THREE.Vector3().copy(ground.position), normal: ground.normal }
        : undefined;
    const normal = (hit.face?.normal ?? ray.direction)
      .clone()
      .transformDirection(hit.object.matrixWorld);
    const thing = things.find(({ object }) => object?.getObjectById(hit.object.id));
    return {
      position: hit.point,
      normal: normal.dot(ray.direction) > 0 ? normal.negate() : normal,
      thing,
    };
  }

  override dispose(): void {
    for (const effect of this.#effects) effect.dispose();
    for (const root of [this.#solids, this.#retired, ...this.#prototypes.values()])
      disposeTree(root);
  }

  #create(thing: Thing): THREE.Object3D | undefined {
    const { kind, given, shape, position } = thing;
    const holes = this.#holes;
    if (shape && given.file && kind === 'props') {
      if (!this.#prototypes.has(shape))
        this.#prototypes.set(shape, createScenery(shape.drawn, { holes, isProp: true }));
      const object = this.#prototypes.get(shape)?.clone();
      return object && holes.showSinking(object, thing.handle);
    }
    if (shape && given.file)
      return createScenery(shape.drawn, { holes, materials: this.game.scene.materials });
    const kit = new ModelKit(given, this.game.things.indexOf(thing), holes);
    if (kind === 'props') return kit.prop();
    if (kind === 'parts') return kit.part();
    if (kind === 'characters')
      return given.bot
        ? kit.pedestrian()
        : new Figure(holes, given.color ? colorOf(given.color) : undefined);
    if (kind !== 'targets' || !given.position) return undefined;
    return kit.target(
      this.game.arena.level.raycast(position, position.clone().setY(position.y - LONGEST_POST))
        ?.distance ?? 0.01,
    );
  }

  /** The sandbox's shaders are told how a thing burns. three's own materials are told by the FireMesh. */
  #tintBurning(): void {
    const { game } = this;
    for (const object of this.#tinted.splice(0)) setUniform(object, 'u_burn', new THREE.Vector4());
    for (const { thing, charred, glow, wet } of game.world.drawBurnStates(game.world.alpha)) {
      const object = game.thingAt(thing)?.object;
      if (!object) continue;
      setUniform(object, 'u_burn', new THREE.Vector4(charred, glow, wet));
      this.#tinted.push(object);
    }
  }
}
