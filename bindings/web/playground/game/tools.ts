// What a click, a tap or F does with each mechanic.
import { resolveParams, tables, type Vec3 } from 'groundwork';
import * as THREE from 'three';
import type { Game } from './game';

export interface Aim {
  position: THREE.Vector3;
  normal: Vec3;
}

export interface Tool {
  name: string;
  color: string;
  /** An SVG path in a square of 24. */
  icon: string;
  hint: string;
  /** How far ahead of the player it acts when there is no pointer, in metres. */
  reach: number;
  use(game: Game, aim: Aim, steering: { holeGoal?: THREE.Vector3 }): void;
}

const BOTTLE_SPEED = 15;
const SCYTHE_RADIUS = 1.8;

const offSurface = ({ position, normal }: Aim, distance: number) =>
  new THREE.Vector3().copy(normal).multiplyScalar(distance).add(position);

/** Turns the player toward the aim, and returns where its hand is. */
function reachOut({ world, hero }: Game, { position }: Aim): THREE.Vector3 {
  const state = world.jump.getState(hero);
  const toward = position.clone().sub(state.position).setY(0);
  if (toward.length() > 0.1) world.jump.setFacing(hero, toward);
  return toward
    .setLength(0.8 * state.radius)
    .setY(0.72 * state.height)
    .add(state.position);
}

export const TOOLS = {
  fire: {
    name: 'Fire',
    color: '#ff9440',
    icon: 'M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-2 1-4 3-6 0 2 1 3 2 3 0-4 0-7 2-10z',
    hint: 'Throw it at stairs, walls or grass. It goes round things, never through.',
    reach: 8,
    use(game, aim) {
      const hand = reachOut(game, aim);
      const seconds = THREE.MathUtils.clamp(hand.distanceTo(aim.position) / BOTTLE_SPEED, 0.3, 1.4);
      const velocity = aim.position.clone().sub(hand).divideScalar(seconds);
      velocity.y += (resolveParams(tables.fire, game.settings.fire).gravity * seconds) / 2;
      game.world.fire.throw(hand, velocity, game.settings.fire);
    },
  },
  lightning: {
    name: 'Lightning',
    color: '#8fb0ff',
    icon: 'M14 2 5 14h6l-1 8 9-12h-6z',
    hint: 'Strike near the dummies or the crates, and it leaps between them.',
    reach: 8,
    use(game, aim) {
      const { world, settings } = game;
      const hand = reachOut(game, aim);
      world.lightning.bolt(hand, offSurface(aim, 0.02), settings.bolt);
      const end = offSurface(aim, 0.15);
      if (!world.space.raycast(hand, end))
        world.lightning.chain(end, { ...settings.chain, bolt: settings.bolt });
    },
  },
  jump: {
    name: 'Jump',
    color: '#5fe0d0',
    icon: 'M3 20C4 8 9 5 13 8c2-6 7-4 8 10m-3-3 3 3 2-4',
    hint: 'Pick a spot to leap to, and again in the air. It never clips a wall.',
    reach: 6,
    use: ({ world, hero }, aim) => world.jump.jumpTo(hero, aim.position),
  },
  hole: {
    name: 'Hole',
    color: '#e58cff',
    icon: 'M2 15a10 5 0 1 0 20 0 10 5 0 1 0-20 0M9 6l5-2 2 5-5 2z',
    hint: 'Now you steer the hole. Start with the small things: it grows.',
    reach: 4,
    use(_game, aim, steering) {
      steering.holeGoal = aim.position;
    },
  },
  grass: {
    name: 'Grass',
    color: '#a4dc5c',
    icon: 'M12 21c0-7 0-12 3-18M8 21c0-5-2-9-5-12m13 12c0-4 2-8 5-10',
    hint: 'Wade in to leave a trail. Mow a strip, and fire stops at it.',
    reach: 1.5,
    use(game, aim) {
      reachOut(game, aim);
      game.world.grass.blast(offSurface(aim, 0.1), 1.4 * SCYTHE_RADIUS);
      game.world.grass.cut(offSurface(aim, 0.1), SCYTHE_RADIUS);
    },
  },
} satisfies Record<string, Tool>;
