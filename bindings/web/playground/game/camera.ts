// A camera that orbits its subject and keeps it in sight.
import { Stops } from 'groundwork-mechanics';
import * as THREE from 'three';
import type { Game } from './game';
import { vectorOf, type Thing } from './thing';

/** In metres: the room that the lens needs, and the distance from which a figure is seen whole. */
const LENS_RADIUS = 0.25;
const LEAST_DISTANCE = 3;
/** The camera's angles from overhead, in radians. */
const OVERHEAD = 0.005;
const LOWEST = 1.62;
/**
 * How it may turn aside and climb from where the player wants it, in radians. With a wall behind the
 * subject it climbs, and with a ceiling too it goes round.
 */
const DODGES = [
  ...Array.from({ length: 15 }, (_, i) => new THREE.Vector2(0, 0.125 * i)),
  ...[0.8, -0.8, 1.6, -1.6, 2.4, -2.4, Math.PI].map((turn) => new THREE.Vector2(turn, -0.2)),
];

export class OrbitCamera {
  /** What it looks at. */
  readonly focus = new THREE.Vector3();
  /** Where the player wants it, about the focus. */
  readonly orbit = new THREE.Spherical(11, 1.27, 0);
  #dodge: THREE.Vector2 | undefined;
  #distance = Infinity;

  constructor(
    private readonly game: Game,
    private readonly camera: THREE.PerspectiveCamera,
  ) {
    const shot = game.scene.camera?.path?.[0] ?? game.scene.camera;
    if (shot?.position && shot.target)
      this.orbit.theta = new THREE.Spherical().setFromVector3(
        vectorOf(shot.position).sub(vectorOf(shot.target)),
      ).theta;
    if (!game.hero) Object.assign(this.orbit, { radius: 17, phi: 0.75 });
  }

  turn({ x, y }: THREE.Vector2, zoom: number): void {
    const { orbit } = this;
    orbit.theta -= x;
    orbit.phi = THREE.MathUtils.clamp(orbit.phi - y, 0.25, LOWEST);
    orbit.radius = THREE.MathUtils.clamp(orbit.radius * zoom, LEAST_DISTANCE, 45);
  }

  /** `size` scales the distance, for a small figure or a hole that has grown. */
  follow(subject: Thing, eyes: THREE.Vector3, size: number, seconds: number): void {
    const { focus, orbit, camera } = this;
    focus.lerp(eyes, this.#dodge ? 1 - Math.exp(-9 * seconds) : 1);
    // A hole lives under props, so the camera looks past those.
    const room = (from: THREE.Vector3, way: THREE.Vector3) =>
      this.#room(subject, from, way, LENS_RADIUS * Math.min(size, 1));
    const lag = focus.clone().sub(eyes);
    focus.copy(eyes).add(lag.setLength(room(eyes, lag)));

    const backWith = ({ x, y }: THREE.Vector2) =>
      new THREE.Vector3().setFromSphericalCoords(
        orbit.radius * size,
        Math.max(orbit.phi - y, OVERHEAD),
        orbit.theta + x,
      );
    const wanted =
      DODGES.find((dodge) => room(focus, backWith(dodge)) >= 0.99 * LEAST_DISTANCE * size) ??
      new THREE.Vector2();
    const isCramped = this.#distance < LEAST_DISTANCE * size;
    this.#dodge = (this.#dodge ?? wanted.clone()).lerp(
      wanted,
      1 - Math.exp(-(isCramped ? 14 : 4) * seconds),
    );

    // It ducks in front of a wall at once, and eases back out.
    const back = backWith(this.#dodge);
    const most = room(focus, back);
    this.#distance = THREE.MathUtils.damp(Math.min(this.#distance, most), most, 3, seconds);
    camera.position.copy(focus).add(back.setLength(Math.max(this.#distance, 0.01)));
    camera.lookAt(focus);
    camera.updateMatrixWorld();
  }

  #room(subject: Thing, from: THREE.Vector3, way: THREE.Vector3, radius: number): number {
    const { space } = this.game.world;
    const lens = { a: from, b: from, radius };
    const hit =
      subject.kind === 'characters' && subject.id
        ? space.cast(lens, way, Stops.walkers, subject.handle).hit
        : space.sweep(lens, way);
    return hit?.distance ?? way.length();
  }
}
