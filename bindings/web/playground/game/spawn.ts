// Brings a scene's things into the world, gives them their parameters, and takes them out.
import { Stops, tables, type CharacterId, type TargetId } from 'groundwork-mechanics';
import { optionsOf, wholeOptionsOf } from '../scene/params';
import { growField } from './fields';
import type { Game } from './game';
import { idOf, unless, type Thing } from './thing';

/** What fire and lightning know a thing by, if they reach it. */
export function targetOf({ world }: Game, thing: Thing): TargetId | undefined {
  if (!thing.id) return undefined;
  const target = unless('stale', () =>
    unless('notFound', () =>
      thing.kind === 'characters'
        ? world.characterTarget(idOf(thing))
        : thing.kind === 'props'
          ? world.bodyTarget(idOf(thing))
          : thing.kind === 'targets'
            ? thing.id
            : thing.target,
    ),
  );
  return (target as TargetId) || undefined;
}

/** The world makes a character's and a prop's targets anew when its rules change. */
export function assignTeam(game: Game, thing: Thing): void {
  const target = thing.given.team ? targetOf(game, thing) : undefined;
  if (target) game.world.space.setTargetParams(target, { team: thing.given.team });
}

function characterOptions({ given: { params } }: Thing) {
  return wholeOptionsOf(tables.character, {
    ...(params?.stages && { stage_count: params.stages.length }),
    ...params,
  });
}

function setStages({ world }: Game, thing: Thing, count: number): void {
  for (let stage = 1; stage <= count; stage++) {
    const row = thing.given.params?.stages?.[stage - 1];
    world.jump.setStage(idOf(thing), stage, null);
    if (row) world.jump.setStage(idOf(thing), stage, optionsOf(tables.stage, row));
  }
}

const holeOptions = ({ given }: Thing) =>
  wholeOptionsOf(tables.hole, { ...(given.team && { team: given.team }), ...given.params });

/** Brings a thing that is there into line with its `given.params`. */
export function applyParams(game: Game, thing: Thing): void {
  const { world } = game;
  if (thing.kind === 'grass') growField(game, thing);
  if (thing.kind === 'targets')
    world.space.setTargetParams(idOf(thing), optionsOf(tables.target, thing.given.params));
  if (thing.kind === 'characters') {
    world.jump.setParams(idOf(thing), characterOptions(thing));
    setStages(game, thing, Math.max(thing.given.params?.stages?.length ?? 0, 2));
  }
  if (thing.kind === 'holes') {
    const [was, options] = [world.hole.getParams(idOf(thing)), holeOptions(thing)];
    world.hole.setParams(idOf(thing), options);
    if (was.radius !== options.radius) world.hole.setRadius(idOf(thing), options.radius);
  }
}

function addPart(game: Game, part: Thing): void {
  const { space } = game.world;
  const { shape, given } = part;
  if (!shape?.level) return;
  part.id = space.addPart(shape.level, part.pose);
  game.physics.addPart(part, shape.corners);
  if (!given.health && !given.team) return;
  part.target = space.addTarget(part.position);
  space.attachTarget(part.target, part.handle, true);
}

function addTarget(game: Game, target: Thing): void {
  const { space } = game.world;
  const { on, position, params } = target.given;
  const owner = on === undefined ? undefined : game.named(on);
  if (owner) {
    target.position.applyQuaternion(owner.rotation).add(owner.position);
    target.rotation.premultiply(owner.rotation);
  }
  target.id = space.addTarget(target.position, optionsOf(tables.target, params));
  space.setTargetPose(idOf(target), target.pose);
  if (owner) space.attachTarget(idOf(target), owner.handle, !position);
}

function equip({ world }: Game, { given: { stops, fuel }, handle }: Thing): void {
  if (stops)
    world.space.setThingStops(
      handle,
      stops.reduce((mask, name) => mask | Stops[name as keyof typeof Stops], 0),
    );
  if (fuel)
    world.setFuel(
      handle,
      optionsOf(tables.fuel, typeof fuel === 'number' ? { duration: fuel } : fuel),
    );
}

export function spawn(game: Game, thing: Thing): void {
  const { world } = game;
  thing.reset();
  if (thing.kind === 'parts') addPart(game, thing);
  if (thing.kind === 'targets') addTarget(game, thing);
  if (thing.kind === 'props') thing.id = game.physics.addProp(thing);
  if (thing.kind === 'holes') thing.id = world.hole.add(thing.position, holeOptions(thing));
  if (thing.kind === 'grass') growField(game, thing);
  if (thing.kind === 'characters') {
    thing.id = world.jump.add(thing.position, {
      ...characterOptions(thing),
      facing: thing.given.facing,
    });
    setStages(game, thing, thing.given.params?.stages?.length ?? 0);
  }
  equip(game, thing);
  assignTeam(game, thing);
}

/** It may have left the world already, by a hole or with what it rode. */
export function despawn({ world, physics }: Game, thing: Thing): void {
  const take = (call: () => void) => unless('stale', call);
  if (thing.target) take(() => world.space.removeTarget(thing.target));
  take(() => physics.remove(thing));
  if (thing.kind === 'parts') take(() => world.space.removePart(idOf(thing)));
  if (thing.kind === 'targets') take(() => world.space.removeTarget(idOf(thing)));
  if (thing.kind === 'characters') take(() => world.jump.remove(idOf<CharacterId>(thing)));
  if (thing.kind === 'holes') take(() => world.hole.remove(idOf(thing)));
  thing.id = thing.target = 0;
}
