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
const EMBER = new THREE.Color(0.5, 0.12, 0.01);

type Mesh = THREE.Mesh<THREE.BufferGeometry, THREE.Material>;
const meshesOf = (object: THREE.Object3D) => object.getObjectsByProperty('isMesh', true) as Mesh[];

function setUniform(object: THREE.Object3D, name: string, value: THREE.Vector4Like): void {
  for (const { material } of meshesOf(object))
    if (material instanceof THREE.ShaderMaterial)
      (material.uniforms[name]?.value as THREE.Vector4 | undefined)?.copy(value);
}

export class View extends THREE.Group {
  readonly #holes: HoleMesh;
  readonly #effects: (THREE.Object3D & { dispose(): void })[];
  /** The level and the things. */
  readonly #solids = new THREE.Group();
  /** Props of one file share its geometry, and its materials until they burn. */
  readonly #prototypes = new Map<Shape, THREE.Object3D>();
  readonly #retired = new THREE.Group();
  #tinted = new Set<Thing>();

  constructor(private readonly game: Game) {
    super();
    const { world, arena, scene } = game;
    const holes = (this.#holes = new HoleMesh(world));
    this.#effects = [holes, new GrassMesh(world), new FireMesh(world), new BoltMesh(world)];
    this.#solids.add(createScenery(arena.ground.drawn, { holes, materials: scene.materials }));
    this.add(...this.#effects, this.#solids);
    for (const thing of game.things) this.show(thing);
  }

  /** Follows a thing's coming or going. */
  show(thing: Thing): void {
    if (thing.id) thing.object ??= this.#create(thing);
    if (thing.object) (thing.id ? this.#solids : this.#retired).add(thing.object);
  }

  pose(seconds: number): void {
    const { world, things } = this.game;
    for (const thing of things) {
      const { object, before } = thing;
      if (!object || !thing.id) continue;
      if (object instanceof Figure) {
        object.pose(world.jump.getState(idOf(thing), world.alpha), world.time, seconds);
        continue;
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
      return this.#prototypes.get(shape)?.clone();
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

  #tintBurning(): void {
    const { game } = this;
    const tinted = new Set<Thing>();
    for (const { thing: handle, charred, glow, wet } of game.world.drawBurnStates(
      game.world.alpha,
    )) {
      const thing = game.thingAt(handle);
      if (thing) this.#tint(thing, new THREE.Vector4(charred, glow, wet, 0));
      if (thing) tinted.add(thing);
    }
    for (const thing of this.#tinted)
      if (!tinted.has(thing)) this.#tint(thing, new THREE.Vector4(0, 0, 0, 0));
    this.#tinted = tinted;
  }

  /** `burn` holds how charred, glowing and wet it is. */
  #tint({ object, kind }: Thing, burn: THREE.Vector4): void {
    if (!object) return;
    setUniform(object, 'u_burn', burn);
    for (const mesh of meshesOf(object)) {
      if (!(mesh.material instanceof THREE.MeshLambertMaterial)) continue;
      if (kind === 'props' && !mesh.userData.hasOwnMaterial)
        mesh.material = this.#holes.fadeInside(mesh.material.clone());
      mesh.userData.hasOwnMaterial = true;
      const { color, emissive } = mesh.material as THREE.MeshLambertMaterial;
      color.setScalar((1 - 0.93 * burn.x) * (1 - 0.35 * burn.z));
      emissive.copy(EMBER).multiplyScalar(burn.y * (0.2 + 0.5 * burn.x));
    }
  }
}
