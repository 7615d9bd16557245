import type { CharacterState } from 'groundwork-mechanics';
import type { HoleMesh } from 'groundwork-mechanics/three';
import * as THREE from 'three';
import { Solid } from './surfaces';

const TEAL = new THREE.Color(0.02, 0.42, 0.42);
const WHITE = new THREE.Color(0.82, 0.8, 0.76);
const RED = new THREE.Color(0.75, 0.04, 0.03);
const LEATHER = new THREE.Color(0.25, 0.11, 0.04);
const EYE = new THREE.Color(0.4, 0.9, 1);
const DARK = new THREE.Color(0.015, 0.02, 0.035);

/** The figure is modelled this tall, about a centre this high. */
const HEIGHT = 1.8;
const WAIST = 0.9;
const STRIDE = 2.6;
const SCARF_LINKS = 4;

const capsule = (radius: number, length: number) =>
  new THREE.CapsuleGeometry(radius, length, 6, 16);
const ball = (radius: number) => new THREE.SphereGeometry(radius, 20, 14);

/** A character that runs, crouches, stretches and flips from a character's state alone. */
export class Figure extends THREE.Group {
  readonly #body = new THREE.Group();
  readonly #legs: THREE.Object3D[] = [];
  readonly #arms: THREE.Object3D[] = [];
  readonly #scarf: THREE.Object3D[] = [];

  constructor(holes: HoleMesh, coat = TEAL) {
    super();
    const part = (
      geometry: THREE.BufferGeometry,
      color: THREE.Color,
      at: THREE.Vector3Tuple,
      parent: THREE.Object3D = this.#body,
    ) => {
      const solid = new Solid(geometry, color, 'plain', holes);
      solid.position.set(...at);
      parent.add(solid);
      return solid;
    };
    part(capsule(0.23, 0.2), coat, [0, 0.02, 0]);
    part(capsule(0.14, 0.12), LEATHER, [0, 0.02, -0.22]);
    part(new THREE.TorusGeometry(0.17, 0.08, 8, 20).rotateX(Math.PI / 2), RED, [0, 0.32, 0]);
    const head = part(ball(0.29), WHITE, [0, 0.6, 0]);
    part(capsule(0.12, 0.16).rotateZ(Math.PI / 2), DARK, [0, 0, 0.18], head);
    part(new THREE.ConeGeometry(0.06, 0.28, 10).rotateX(-0.5), coat, [0, 0.36, -0.1], head);
    for (const side of [-1, 1]) {
      part(ball(0.1), coat, [0.25 * side, 0, 0], head);
      part(ball(0.035), EYE, [0.08 * side, 0.01, 0.28], head).glow = 3;
      const leg = part(capsule(0.09, 0.4).translate(0, -0.25, 0), DARK, [0.12 * side, -0.25, 0]);
      part(ball(0.12).scale(1, 0.8, 1.4), WHITE, [0, -0.55, 0.04], leg);
      const arm = part(capsule(0.075, 0.26).translate(0, -0.16, 0), coat, [0.28 * side, 0.2, 0]);
      part(ball(0.095), WHITE, [0, -0.38, 0], arm);
      this.#legs.push(leg);
      this.#arms.push(arm);
    }
    for (let i = 0; i < SCARF_LINKS; i++) {
      const link = new THREE.BoxGeometry(0.17, 0.03, 0.2).translate(0, 0, -0.09);
      this.#scarf.push(part(link, RED, i ? [0, 0, -0.18] : [0.1, 0.34, -0.26], this.#scarf.at(-1)));
    }
    this.add(this.#body);
  }

  pose(state: CharacterState, time: number, seconds: number): void {
    const { airborne, elapsed, facing, velocity } = state;
    const heading = new THREE.Quaternion().setFromAxisAngle(
      this.up,
      Math.atan2(facing.x, facing.z),
    );
    this.quaternion.slerp(heading, 1 - Math.exp(-16 * seconds));
    this.position.copy(state.position);

    const pace = Math.min(Math.hypot(velocity.x, velocity.z) / 6, 1);
    const gait = (2 * Math.PI * state.walked) / STRIDE;
    const flight = airborne ? elapsed / state.arc.duration : 0;
    const squash = airborne ? 0.2 * Math.exp(-6 * elapsed) : -0.3 * Math.exp(-11 * elapsed);
    this.scale
      .set(1 - squash / 2, 1 + squash, 1 - squash / 2)
      .multiplyScalar(state.height / HEIGHT);

    const flip = state.stage > 1 ? 2 * Math.PI * THREE.MathUtils.smoothstep(flight, 0, 0.7) : 0;
    this.#body.rotation.x = flip + 0.2 * pace;
    this.#body.position.y = WAIST + (airborne ? 0 : 0.06 * pace * Math.abs(Math.cos(gait)));
    const swing = airborne ? 0.8 * Math.sin(Math.PI * flight) : 0.9 * pace * Math.sin(gait);
    [-1, 1].forEach((side, i) => {
      this.#legs[i]?.rotation.set(side * swing, 0, 0);
      this.#arms[i]?.rotation.set(-side * swing, 0, side * (airborne ? 1.1 : 0.14));
    });
    this.#scarf.forEach((link, i) => {
      const hang = i === 0 ? -1.25 * (1 - pace) : 0;
      link.rotation.x = hang + (0.08 + 0.3 * pace) * Math.sin(13 * time - 1.4 * i);
    });
  }
}
