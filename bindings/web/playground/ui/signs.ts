// Labels over the level that say what can be tried there, worked out from the scene.
import * as THREE from 'three';
import type { Game } from '../game/game';
import { vectorOf, type Thing } from '../game/thing';
import { colorOf } from '../scene/params';
import { byId, create } from './dom';

const MAX_SIGNS = 12;

interface Sign {
  element: HTMLElement;
  /** Where it stands now, or undefined while it has nothing to point at. */
  place(): THREE.Vector3 | undefined;
}

function captionOf(game: Game, thing: Thing): string | undefined {
  const { kind, given, name } = thing;
  if (kind === 'holes')
    return game.timeLeft !== undefined && thing !== game.hole ? name : undefined;
  if (kind !== 'parts') return undefined;
  return given.travel
    ? 'Ride this'
    : given.health
      ? 'Strike to break'
      : given.fuel
        ? 'This burns'
        : undefined;
}

function signOver(thing: Thing, caption: string): Sign {
  const element = create('span', {}, caption);
  if (thing.kind === 'holes' && thing.given.color)
    element.style.borderColor = colorOf(thing.given.color).getStyle();
  const bounds = thing.shape && new THREE.Box3().setFromArray(thing.shape.corners);
  const top =
    bounds?.getCenter(new THREE.Vector3()).setY(Math.min(bounds.max.y, 2.2) + 0.4) ??
    new THREE.Vector3(0, 0.8, 0);
  return {
    element,
    place: () =>
      thing.id && thing.damage < 20
        ? top.clone().applyQuaternion(thing.rotation).add(thing.position)
        : undefined,
  };
}

export class Signs {
  readonly #signs: Sign[];

  constructor(game: Game) {
    const puddles = (game.scene.script ?? [])
      .filter(({ do: verb, liquid, at }) => verb === 'pour' && liquid === 'water' && !at)
      .slice(0, 1);
    this.#signs = [
      ...puddles.map(({ position, to }) => {
        const middle = vectorOf(position).lerp(
          vectorOf(typeof to === 'object' ? to : position),
          0.5,
        );
        return {
          element: create('span', {}, 'Strike the water'),
          place: () => (game.tally.current ? undefined : middle.clone().setY(middle.y + 0.3)),
        };
      }),
      ...game.things.flatMap((thing) => {
        const caption = captionOf(game, thing);
        return caption ? [signOver(thing, caption)] : [];
      }),
    ].slice(0, MAX_SIGNS);
    byId('signs').replaceChildren(...this.#signs.map(({ element }) => element));
  }

  /** A sign that is out of view waits at the nearer side, and points the way. */
  show(camera: THREE.Camera): void {
    const { clientWidth: width, clientHeight: height } = byId('signs');
    const taken: THREE.Box2[] = [];
    for (const sign of this.#signs) {
      const { element } = sign;
      const at = sign.place()?.applyMatrix4(camera.matrixWorldInverse);
      element.hidden = !at;
      if (!at) continue;
      const isBehind = at.z > 0;
      const side = Math.sign(at.x);
      at.applyMatrix4(camera.projectionMatrix);
      const isAside = isBehind || Math.abs(at.x) > 1;
      element.dataset.way = isAside ? (side < 0 ? 'left' : 'right') : '';
      const size = new THREE.Vector2(element.offsetWidth, element.offsetHeight);
      const corner = new THREE.Vector2(
        THREE.MathUtils.clamp(
          (width * (1 + (isAside ? side : at.x)) - size.x) / 2,
          4,
          width - size.x - 4,
        ),
        (height * (1 - THREE.MathUtils.clamp(isAside ? 0.2 : at.y, -0.2, 0.65))) / 2 - size.y,
      );
      const box = new THREE.Box2(corner, size.clone().add(corner));
      while (taken.some((other) => other.intersectsBox(box)))
        box.translate(new THREE.Vector2(0, 4));
      taken.push(box);
      element.style.translate = `${box.min.x}px ${box.min.y}px`;
    }
  }
}
