// Does the entries of a scene's script. The player's tools are such entries too.
import {
  tables,
  type BoltEndLike,
  type CharacterId,
  type RouteOptions,
} from 'groundwork-mechanics';
import * as THREE from 'three';
import type { Action, GroupKey, Place } from '../scene/format';
import { optionsOf } from '../scene/params';
import type { Game } from './game';
import { applyParams, targetOf } from './spawn';
import { idOf, unless, vectorOf, type Thing } from './thing';

/** The share of its height from which a character throws. */
const HAND_HEIGHT = 0.75;
const CHASE_DISTANCE = 1.5;
const MAX_TRAIL_POURS = 2000;

function present(game: Game, name = ''): Thing {
  const thing = game.named(name);
  if (!thing?.id) throw new Error(`"${name}" is not there`);
  return thing;
}

const pointOf = (game: Game, place?: Place) =>
  typeof place === 'string' ? present(game, place).position.clone() : vectorOf(place);

export function handOf(game: Game, place?: Place): THREE.Vector3 {
  const thing = typeof place === 'string' ? present(game, place) : undefined;
  const height = thing?.kind === 'characters' ? game.world.jump.getState(idOf(thing)).height : 0;
  return pointOf(game, place).addScaledVector(THREE.Object3D.DEFAULT_UP, HAND_HEIGHT * height);
}

const targetAt = (game: Game, place?: Place) =>
  typeof place === 'string' ? targetOf(game, present(game, place)) : undefined;

function endOf(game: Game, place?: Place): BoltEndLike {
  const target = targetAt(game, place);
  return target ? { target } : handOf(game, place);
}

function pour(game: Game, { position, to, radius = 1, liquid, params }: Action): void {
  const [start, end] = [vectorOf(position), pointOf(game, to ?? position)];
  const steps = Math.min(Math.ceil(start.distanceTo(end) / radius), MAX_TRAIL_POURS);
  const options = optionsOf(tables.pour, { radius, liquid, ...params });
  const poured = Array.from({ length: steps + 1 }, (_, i) =>
    unless(
      'notFound',
      () => (game.world.fire.pour(start.clone().lerp(end, i / (steps || 1)), options), true),
    ),
  );
  if (!poured.includes(true)) throw new Error('there is no ground there to pour on');
}

function send(game: Game, who: Thing, { do: verb, to, speed, params }: Action): void {
  const isChase = verb === 'chase' && typeof to === 'string';
  const route: RouteOptions = {
    speed,
    team: who.given.team ?? 1,
    goalRadius: isChase ? CHASE_DISTANCE : undefined,
    ...optionsOf(tables.route, params),
  };
  const goal = pointOf(game, to);
  game.world.jump.go(idOf(who), goal, route);
  who.isCommanded = true;
  who.chase = isChase ? { quarry: present(game, to), route, goal } : undefined;
}

function move({ world, physics }: Game, who: Thing, { velocity = [0, 0, 0] }: Action): void {
  if (who.kind === 'characters') world.jump.setVelocity(idOf(who), velocity);
  else if (who.kind === 'holes') world.hole.setVelocity(idOf(who), velocity);
  else if (who.kind === 'props') physics.launch(who, vectorOf(velocity));
  else who.velocity.fromArray(velocity);
  who.isCommanded = true;
  who.chase = undefined;
}

function place({ world, physics }: Game, who: Thing, action: Action): void {
  const position = vectorOf(action.position);
  if (who.kind === 'characters') world.jump.setPosition(idOf(who), position);
  if (who.kind === 'holes') world.hole.setPosition(idOf(who), position);
  if (who.kind === 'targets') world.space.setTargetPosition(idOf(who), position);
  if (who.kind === 'parts')
    world.space.setPartPose(idOf(who), { position, rotation: who.rotation });
  if (who.kind === 'props') {
    physics.place(who, position);
    physics.launch(who, vectorOf(action.velocity));
  }
  who.position.copy(position);
}

function set(game: Game, who: Thing, { stage, params }: Action): void {
  if (stage) return game.world.jump.setStage(idOf(who), stage, optionsOf(tables.stage, params));
  who.given = { ...who.given, params: { ...who.given.params, ...params } };
  applyParams(game, who);
}

function squareOf({ position, radius = 0 }: Action): THREE.Box3 {
  return new THREE.Box3().setFromCenterAndSize(
    vectorOf(position),
    new THREE.Vector3(radius, Math.max(radius, 1), radius).multiplyScalar(2),
  );
}

function actOn(game: Game, who: Thing, action: Action): unknown {
  const { world } = game;
  switch (action.do) {
    case 'jump':
      return action.to
        ? world.jump.jumpTo(idOf(who), pointOf(game, action.to))
        : world.jump.jump(idOf<CharacterId>(who));
    case 'move':
      return move(game, who, action);
    case 'go':
    case 'chase':
      return send(game, who, action);
    case 'turn':
      return world.jump.setFacing(idOf(who), vectorOf(action.direction));
    case 'spin':
      return who.spin.copy(vectorOf(action.velocity));
    case 'place':
      return place(game, who, action);
    case 'set':
      return set(game, who, action);
    case 'light':
      return world.ignite(who.handle, Number(game.scene.fire?.teams ?? 0xffffffff));
    case 'douse':
      return world.extinguish(who.handle, action.duration ?? 0);
    default:
      return game.dismiss(who);
  }
}

/** Throws if it cannot be done. */
export function act(game: Game, action: Action): unknown {
  const { world, scene } = game;
  const { params, radius = 0, duration, normal, direction } = action;
  const position = vectorOf(action.position);
  const fire = () => optionsOf(tables.fire, { ...scene.fire, ...params });
  switch (action.do) {
    case 'ignite':
      return world.fire.ignite({ position, normal, direction }, fire());
    case 'throw':
      return world.fire.throw(handOf(game, action.from), vectorOf(action.velocity), fire());
    case 'pour':
      return pour(game, action);
    case 'smoke':
      return duration
        ? world.fire.smokeCloud(position, radius, duration)
        : world.fire.smoke(position, radius);
    case 'bolt':
      return world.lightning.bolt(
        endOf(game, action.from),
        endOf(game, action.to),
        optionsOf(tables.bolt, { ...scene.bolt, ...params }),
      );
    case 'chain': {
      // A key that both tables have is the chain's.
      const forBolts = Object.entries(params ?? {}).filter(
        ([key]) => !tables.chain.rows.some(({ cName }) => cName === key),
      );
      const bolt = optionsOf(tables.bolt, { ...scene.bolt, ...Object.fromEntries(forBolts) });
      const options = {
        ...optionsOf(tables.chain, { ...scene.chain, ...params }),
        bolt,
        first: targetAt(game, action.to),
      };
      return world.lightning.chain(endOf(game, action.from), options);
    }
    case 'cut':
    case 'burn':
    case 'blast':
      return world.grass[action.do](position, radius);
    case 'clear':
    case 'regrow':
      return world.grass[action.do](squareOf(action));
    case 'tune':
      scene[action.group as GroupKey] = { ...scene[action.group as GroupKey], ...params };
      return game.applyGroups();
    case 'add':
      return game.admit(game.named(action.who ?? ''));
    default:
      return actOn(game, present(game, action.who), action);
  }
}
