// A scene made live: its world and its things, stepped a tick at a time. look/view.ts draws it.
import {
  resolveParams,
  rulePreset,
  tables,
  World,
  type GroundworkEvent,
  type Thing as Handle,
} from 'groundwork-mechanics';
import type { Arena } from '../scene/arena';
import { heroOf, ownHoleOf, thingsOf, type Action, type Kind, type Scene } from '../scene/format';
import { optionsOf, paramsOf, wholeOptionsOf, type Params } from '../scene/params';
import { isHonoured } from '../scene/read';
import { GROUPS, type Group } from '../tuning/tuning';
import { act } from './actions';
import { drive } from './drivers';
import { Physics } from './physics';
import { applyParams, assignTeam, despawn, spawn } from './spawn';
import { idOf, Thing, unless } from './thing';

/** What falls this far under the level is gone, in metres. */
const ABYSS = 25;
const RESPAWN_SECONDS = 1.2;

export interface GameListener {
  /** A thing has come or gone. */
  changed(thing: Thing): void;
  /** An entry of the script could not be done. */
  skipped(reason: string): void;
}

function createWorld({ level, navmesh }: Arena, scene: Scene): World {
  const count = (kind: Kind) => scene[kind]?.length ?? 0;
  return new World(level, {
    navmesh,
    seed: scene.seed,
    maxParts: count('parts') + 1,
    maxHoles: Math.max(count('holes'), 1),
    maxFields: count('grass') + 2,
    maxTargets: thingsOf(scene).length + 16,
    maxFuels: thingsOf(scene).length + 1,
    ...optionsOf(tables.config, { ...scene.config, systems: undefined }),
  });
}

export class Game {
  readonly world: World;
  readonly physics: Physics;
  readonly things: Thing[];
  /** The player's. A timed round has no hero. */
  readonly hero: Thing | undefined;
  readonly hole: Thing | undefined;
  /** How many events of each type there have been. */
  readonly tally: Partial<Record<GroundworkEvent['type'], number>> = {};
  listener: GameListener | undefined;
  readonly #byName: Map<string, Thing>;
  /** What is left of the script, the soonest last. */
  readonly #script: Action[];
  readonly #abyss: number;
  #heroLostAt = 0;

  /** `scene` is the arena's with the tuning laid over it, and is the game's own to change. */
  constructor(
    readonly arena: Arena,
    public scene: Scene,
  ) {
    const originals = thingsOf(arena.scene);
    this.things = thingsOf(scene).map(
      ({ kind, name, given }, i) =>
        new Thing(kind, name, given, arena.shapes.get(originals[i]?.given ?? given)),
    );
    this.#byName = new Map(this.things.map((thing) => [thing.name, thing]));
    this.hero = this.things.find(({ given }) => given === heroOf(scene));
    this.hole = this.things.find(({ given }) => given === ownHoleOf(scene));
    const isPlayers = ({ who, from }: Action) =>
      [who, from].some(
        (name) => name && [this.hero?.name, this.hole?.name].includes(name as string),
      );
    this.#script = (scene.script ?? [])
      .filter((action) => isHonoured(action) && !isPlayers(action))
      .sort((a, b) => (a.at ?? 0) - (b.at ?? 0))
      .reverse();
    this.#abyss = arena.level.getInfo().bounds.min.y - ABYSS;
    this.world = createWorld(arena, scene);
    this.physics = new Physics(this.world, arena.ground.corners);
    try {
      this.#populate();
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** The seconds that are left of a timed round. */
  get timeLeft(): number | undefined {
    const limit = this.scene.time_limit;
    return limit ? Math.max(limit - this.world.tick / this.world.tickRate, 0) : undefined;
  }

  named(name: string): Thing | undefined {
    return this.#byName.get(name);
  }

  present(kind: Kind): Thing[] {
    return this.things.filter((thing) => thing.id && thing.kind === kind);
  }

  thingAt({ kind, id }: Handle): Thing | undefined {
    return this.things.find((thing) => thing.id === id && thing.handle.kind === kind);
  }

  /** Brings in a thing that is not there, with what rides it. */
  admit(thing: Thing | undefined): void {
    if (!thing || thing.id || thing.kind === 'tiles') return;
    spawn(this, thing);
    this.listener?.changed(thing);
    for (const rider of this.#ridersOf(thing)) if (!rider.given.absent) this.admit(rider);
  }

  dismiss(thing: Thing | undefined): void {
    if (!thing?.id) return;
    for (const rider of this.#ridersOf(thing)) this.dismiss(rider);
    despawn(this, thing);
    if (thing === this.hero) this.#heroLostAt = this.world.time;
    this.listener?.changed(thing);
  }

  applyGroups(): void {
    const { world, scene } = this;
    world.setRules({
      ...rulePreset(scene.version > 1 ? 'dynamic' : 'static'),
      ...optionsOf(tables.rule, scene.rules),
    });
    world.fire.setSystemParams(wholeOptionsOf(tables.fireSystem, scene.fire_system));
    world.lightning.setSystemParams(wholeOptionsOf(tables.lightningSystem, scene.lightning_system));
    for (const thing of this.things) assignTeam(this, thing);
  }

  /** Takes on the parameters of another tuning of its scene. Throws if one cannot be applied. */
  retune(scene: Scene): void {
    this.scene = scene;
    this.applyGroups();
    for (const [i, { given }] of thingsOf(scene).entries()) {
      const thing = this.things[i];
      if (!thing || JSON.stringify(thing.given.params) === JSON.stringify(given.params)) continue;
      thing.given = given;
      if (thing.id) applyParams(this, thing);
    }
  }

  /** A group's values as the world has them. Undefined when nothing is there that has them. */
  inForce(group: Group): Params | undefined {
    const { world, scene, hero, hole } = this;
    const [field] = this.present('grass');
    const ofHero = (read: (who: Thing) => object) => hero && (hero.id ? read(hero) : undefined);
    const whole = {
      fire: () => wholeOptionsOf(tables.fire, scene.fire),
      bolt: () => wholeOptionsOf(tables.bolt, scene.bolt),
      chain: () => wholeOptionsOf(tables.chain, scene.chain),
      fire_system: () => world.fire.getSystemParams(),
      lightning_system: () => world.lightning.getSystemParams(),
      character: () => ofHero((who) => world.jump.getParams(idOf(who))),
      first_jump: () => ofHero((who) => world.jump.getStage(idOf(who), 1)),
      second_jump: () => ofHero((who) => world.jump.getStage(idOf(who), 2)),
      hole: () => (hole?.id ? world.hole.getParams(idOf(hole)) : undefined),
      grass: () => field && world.grass.getParams(idOf(field)),
      rules: () => world.getRules(),
    }[group]();
    return whole && paramsOf(GROUPS[group].table, whole);
  }

  step(): void {
    const { world, hero } = this;
    for (const { before, position, rotation } of this.things) {
      before.position.copy(position);
      before.rotation.copy(rotation);
    }
    if (this.timeLeft === 0) return;
    if (hero && !hero.id && world.time > this.#heroLostAt + RESPAWN_SECONDS) this.admit(hero);
    this.#runScript();
    drive(this);
    world.step();
    for (const prop of this.physics.step()) this.dismiss(prop);
    for (const event of world.events()) this.#hear(event);
    for (const thing of this.things) if (thing.id) this.#follow(thing);
  }

  dispose(): void {
    this.physics.dispose();
    this.world.dispose();
  }

  #populate(): void {
    const { world, scene, arena } = this;
    this.applyGroups();
    for (const [name, { flammability, fuel, conducts }] of Object.entries(scene.materials ?? {})) {
      const number = arena.materials.indexOf(name) + 1;
      if (flammability !== undefined) world.fire.setFlammability(number, flammability);
      world.fire.setMaterial(number, resolveParams(tables.material, { fuel, conducts }));
    }
    const ridesNothing = ({ given }: Thing) =>
      given.on === undefined || this.named(given.on)?.kind === 'tiles';
    for (const thing of this.things)
      if (!thing.given.absent && ridesNothing(thing)) this.admit(thing);
  }

  #ridersOf({ name }: Thing): Thing[] {
    return this.things.filter((thing) => thing.given.on === name && thing.name !== name);
  }

  #runScript(): void {
    const now = this.world.tick / this.world.tickRate;
    for (
      let action;
      (action = this.#script.at(-1)) && (action.at ?? 0) <= now + 1e-9;
      this.#script.pop()
    ) {
      try {
        act(this, action);
      } catch (error) {
        this.listener?.skipped(
          `The script’s "${action.do}" at ${action.at ?? 0} s was skipped: ${(error as Error).message}`,
        );
      }
    }
  }

  #hear(event: GroundworkEvent): void {
    this.tally[event.type] = (this.tally[event.type] ?? 0) + 1;
    if (event.type === 'damage') this.#hurt(event);
    if (event.type === 'swallowCharacter')
      this.dismiss(this.thingAt({ kind: 'character', id: event.character }));
    if (event.type === 'burntOut' && ['part', 'body'].includes(event.thing.kind))
      this.dismiss(this.thingAt(event.thing));
    if (
      event.type === 'swallowHole' &&
      !unless('stale', () => this.world.hole.getState(event.swallowed))
    )
      this.dismiss(this.present('holes').find(({ id }) => id === event.swallowed));
  }

  #hurt({ target, amount, cause }: GroundworkEvent & { type: 'damage' }): void {
    const handle: Handle = { kind: 'target', id: target };
    const owner = unless('stale', () => this.world.space.getThingState(handle).owner);
    const thing = this.thingAt(handle) ?? (owner?.id ? this.thingAt(owner) : undefined);
    if (!thing) return;
    thing.damage += amount;
    if (thing.kind === 'props' && cause === 'lightning') this.physics.jolt(thing, amount);
    if (thing.damage >= (thing.given.health || Infinity)) this.dismiss(thing);
  }

  /** Reads back where a thing is. One that has fallen off the level is out of the game. */
  #follow(thing: Thing): void {
    const { world } = this;
    if (thing.kind === 'holes') thing.position.copy(world.hole.getState(idOf(thing)).position);
    if (thing.kind === 'characters')
      thing.position.copy(world.jump.getState(idOf(thing), 1).position);
    if (thing.kind === 'parts' || thing.kind === 'targets') {
      const { position, rotation } = world.space.getThingState(thing.handle).pose;
      thing.position.copy(position);
      thing.rotation.copy(rotation);
    }
    if (thing.kind !== 'grass' && thing.position.y < this.#abyss) this.dismiss(thing);
  }
}
