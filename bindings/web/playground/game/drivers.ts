// What moves by itself before each tick: lifts, chasers, pedestrians and rival holes.
import type { HoleState } from 'groundwork-mechanics';
import * as THREE from 'three';
import type { Game } from './game';
import { idOf, turnOf, vectorOf, type Thing } from './thing';

/** A bot keeps its course in between. */
const THINKING_TICKS = 8;
const CHASING_TICKS = 30;
/** In metres: how near a rim alarms, and how far ahead walls are looked for. */
const WARY_WITHIN = 3.5;
const LOOK_AHEAD = 1.5;
const TURNS = [0, 1, -1, 2, -2, 3, -3, 4].map((eighths) => (eighths * Math.PI) / 4);
const UP = THREE.Object3D.DEFAULT_UP;

/** From 0 to 1, and the same for the same two numbers. */
const chance = (first: number, second: number) =>
  THREE.MathUtils.euclideanModulo(
    Math.sin(127.1 * (first % 9973) + 311.7 * second) * 43758.5453,
    1,
  );

/** A level direction that a bot keeps for some seconds. */
const whim = ({ world }: Game, { id }: Thing, seconds: number) =>
  new THREE.Vector3(1, 0, 0).applyAxisAngle(
    UP,
    2 * Math.PI * chance(id, Math.floor(world.time / seconds + chance(id, 0.5))),
  );

function isOpen({ world }: Game, from: THREE.Vector3, way: THREE.Vector3): boolean {
  const knee = from.clone().addScaledVector(UP, 0.5);
  const end = knee.clone().add(way);
  const wall = world.space.raycast(knee, end);
  return (
    !(wall && wall.normal.y < 0.7) &&
    world.space.raycast(end, end.clone().addScaledVector(UP, -2)) !== null
  );
}

/** The direction nearest to `wish` that has ground and no wall. */
function goRound(
  game: Game,
  { position }: Thing,
  wish: THREE.Vector3,
  radius: number,
): THREE.Vector3 {
  const headings = TURNS.map((turn) => wish.clone().normalize().applyAxisAngle(UP, turn));
  return (
    headings.find((heading) =>
      isOpen(game, position, heading.clone().multiplyScalar(radius + LOOK_AHEAD)),
    ) ?? wish.normalize()
  );
}

/** Away from each of the holes that is near, the nearest counting most. */
function escapeFrom(holes: HoleState[], { position }: Thing): THREE.Vector3 {
  return holes.reduce((escape, hole) => {
    const away = position.clone().sub(hole.position).setY(0);
    const urgency = hole.closed ? 0 : WARY_WITHIN + hole.radius - away.length();
    return urgency > 0 ? escape.add(away.setLength(urgency)) : escape;
  }, new THREE.Vector3());
}

function driveHole(game: Game, bot: Thing): void {
  const { hole } = game.world;
  const { radius, closed } = hole.getState(idOf(bot));
  if (closed) return;
  const speed = (bot.given.speed ?? 3.6) + radius / 2;
  const threats = game
    .present('holes')
    .filter((rival) => rival !== bot && hole.canSwallow(idOf(rival), idOf(bot)));
  const escape = escapeFrom(
    threats.map((rival) => hole.getState(idOf(rival))),
    bot,
  );
  // It overlooks other meals every few seconds, which frees it from one that it cannot get at.
  const period = Math.floor(game.world.time / 2.5);
  const [meal] = hole
    .findMeals(idOf(bot), radius + 20, 12)
    .map(({ position, score, thing }) => ({
      way: new THREE.Vector3().copy(position).sub(bot.position).setY(0),
      score,
      thing,
    }))
    .filter(
      ({ way, thing }) =>
        chance(thing.id + bot.id, period) > 0.25 && isOpen(game, bot.position, way),
    )
    .map((each) => ({
      ...each,
      appeal: Math.sqrt(each.score) / (Math.max(each.way.length() - radius, 0) + 1.5) ** 2,
    }))
    .sort((a, b) => b.appeal - a.appeal);
  const isFleeing = escape.lengthSq() > 0;
  // It slows down under a prop, to give that time to fall.
  const velocity =
    meal && !isFleeing
      ? meal.way.multiplyScalar(5).clampLength(0, speed)
      : goRound(game, bot, isFleeing ? escape : whim(game, bot, 3), radius).multiplyScalar(speed);
  hole.setVelocity(idOf(bot), velocity);
}

function drivePedestrian(game: Game, bot: Thing): void {
  const { hole, jump } = game.world;
  const escape = escapeFrom(
    game.present('holes').map((each) => hole.getState(idOf(each))),
    bot,
  );
  const { speed = 4 } = bot.given;
  const velocity =
    escape.lengthSq() > 0
      ? goRound(game, bot, escape, 0.3).multiplyScalar(speed)
      : whim(game, bot, 4).multiplyScalar(speed / 3);
  jump.setVelocity(idOf(bot), velocity);
  jump.setFacing(idOf(bot), velocity);
}

function followQuarry({ world }: Game, chaser: Thing): void {
  const { chase } = chaser;
  if (!chase?.quarry.id || chase.goal.distanceTo(chase.quarry.position) < 1) return;
  world.jump.go(idOf(chaser), chase.goal.copy(chase.quarry.position), chase.route);
}

/** Where a lift's round has it now. */
function liftPosition({ given }: Thing, time: number): THREE.Vector3 {
  const { travel, speed = 2, wait = 1 } = given;
  const ride = vectorOf(travel).length() / speed;
  const share = (seconds: number) => THREE.MathUtils.clamp((seconds - wait) / ride, 0, 1) || 0;
  const phase = time % (2 * (wait + ride));
  return vectorOf(given.position).addScaledVector(
    vectorOf(travel),
    share(phase) - share(phase - wait - ride),
  );
}

function move({ world }: Game, thing: Thing): void {
  const seconds = 1 / world.tickRate;
  const isLift = thing.given.travel && !thing.isCommanded;
  // A lift that was held back, so as not to crush someone, catches up without a leap.
  const motion = isLift
    ? liftPosition(thing, world.tick * seconds)
        .sub(thing.position)
        .clampLength(0, 1.5 * (thing.given.speed ?? 2) * seconds)
    : thing.velocity.clone().multiplyScalar(seconds);
  if (motion.lengthSq() + thing.spin.lengthSq() === 0) return;
  const pose = {
    position: motion.add(thing.position),
    rotation: turnOf(thing.angles.addScaledVector(thing.spin, seconds)),
  };
  if (thing.kind === 'parts') world.space.setPartPose(idOf(thing), pose);
  else world.space.setTargetPose(idOf(thing), pose);
}

export function drive(game: Game): void {
  for (const [i, thing] of game.things.entries()) {
    if (!thing.id) continue;
    const turn = game.world.tick + i;
    if (thing.kind === 'parts' || thing.kind === 'targets') move(game, thing);
    if (turn % CHASING_TICKS === 0) followQuarry(game, thing);
    if (!thing.given.bot || thing === game.hole || thing.isCommanded || turn % THINKING_TICKS)
      continue;
    if (thing.kind === 'holes') driveHole(game, thing);
    else drivePedestrian(game, thing);
  }
}
