// What a click, a tap or F does with each mechanic.
import { tables, type Vec3 } from 'groundwork-mechanics';
import * as THREE from 'three';
import type { Point } from '../scene/format';
import { wholeOptionsOf } from '../scene/params';
import { act, handOf } from './actions';
import type { Game } from './game';
import { targetOf } from './spawn';
import type { Thing } from './thing';

export interface Aim {
  position: THREE.Vector3;
  normal: Vec3;
  /** What is drawn there, unless that is the level. */
  thing?: Thing | undefined;
}

export interface Tool {
  name: string;
  color: string;
  /** An SVG path in a square of 24. */
  icon: string;
  hint: string;
  /** How far ahead of the player it acts when there is no pointer, in metres. */
  reach: number;
  /** The hole's tool has none: it is steered. */
  use?(game: Game, hero: Thing, aim: Aim): void;
}

const BOTTLE_SPEED = 15;
const SCYTHE_RADIUS = 1.8;

const offSurface = ({ position, normal }: Aim, distance: number): Point =>
  new THREE.Vector3().copy(normal).multiplyScalar(distance).add(position).toArray();

export const TOOLS = {
  fire: {
    name: 'Fire',
    color: '#ff9440',
    icon: 'M12 2c1 5 7 7 7 13a7 7 0 0 1-14 0c0-2 1-4 3-6 0 2 1 3 2 3 0-4 0-7 2-10z',
    hint: 'The bottle breaks on what it hits. Its fire goes round walls, never through.',
    reach: 8,
    use(game, hero, aim) {
      const hand = handOf(game, hero.name);
      const seconds = THREE.MathUtils.clamp(hand.distanceTo(aim.position) / BOTTLE_SPEED, 0.3, 1.4);
      const velocity = aim.position.clone().sub(hand).divideScalar(seconds);
      velocity.y += (wholeOptionsOf(tables.fire, game.scene.fire).gravity * seconds) / 2;
      act(game, { do: 'throw', from: hero.name, velocity: velocity.toArray() });
    },
  },
  lightning: {
    name: 'Lightning',
    color: '#8fb0ff',
    icon: 'M14 2 5 14h6l-1 8 9-12h-6z',
    hint: 'Strike a dummy or a crate, and it leaps on. Water carries it.',
    reach: 8,
    use(game, hero, aim) {
      const params = { duration: wholeOptionsOf(tables.bolt, game.scene.bolt).duration || 0.3 };
      if (aim.thing && targetOf(game, aim.thing))
        act(game, { do: 'chain', from: hero.name, to: aim.thing.name });
      else act(game, { do: 'bolt', from: hero.name, to: offSurface(aim, 0.02), params });
    },
  },
  jump: {
    name: 'Jump',
    color: '#5fe0d0',
    icon: 'M3 20C4 8 9 5 13 8c2-6 7-4 8 10m-3-3 3 3 2-4',
    hint: 'Pick a spot to leap toward, and again in the air. It never clips a wall.',
    reach: 6,
    use: (game, hero, aim) =>
      void act(game, { do: 'jump', who: hero.name, to: aim.position.toArray() }),
  },
  hole: {
    name: 'Hole',
    color: '#e58cff',
    icon: 'M2 15a10 5 0 1 0 20 0 10 5 0 1 0-20 0M9 6l5-2 2 5-5 2z',
    hint: 'Now you steer the hole. Start with the small things: it grows.',
    reach: 4,
  },
  grass: {
    name: 'Grass',
    color: '#a4dc5c',
    icon: 'M12 21c0-7 0-12 3-18M8 21c0-5-2-9-5-12m13 12c0-4 2-8 5-10',
    hint: 'Mow a strip: a grass fire stops at it, but a bottle’s splash may not.',
    reach: 1.5,
    use(game, _hero, aim) {
      act(game, { do: 'blast', position: offSurface(aim, 0.1), radius: 1.4 * SCYTHE_RADIUS });
      act(game, { do: 'cut', position: offSurface(aim, 0.1), radius: SCYTHE_RADIUS });
    },
  },
  oil: {
    name: 'Oil',
    color: '#d9b04a',
    icon: 'M6 8h9l3 3v10H6zM9 8V4h4v4m3 1 4-4M9 13l6 5m0-5-6 5',
    hint: 'Pour a trail, and then light one end of it.',
    reach: 3,
    use: (game, _hero, aim) =>
      void act(game, { do: 'pour', liquid: 'oil', position: offSurface(aim, 0.1), radius: 1.2 }),
  },
  water: {
    name: 'Water',
    color: '#6cc8ff',
    icon: 'M12 3c3 5 6 8 6 12a6 6 0 0 1-12 0c0-4 3-7 6-12z',
    hint: 'It puts fire out, and carries lightning.',
    reach: 3,
    use: (game, _hero, aim) =>
      void act(game, { do: 'pour', liquid: 'water', position: offSurface(aim, 0.1), radius: 1.8 }),
  },
} satisfies Record<string, Tool>;
