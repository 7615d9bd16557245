import {
  GroundworkError,
  type Pose,
  type RouteOptions,
  type Thing as Handle,
} from 'groundwork-mechanics';
import * as THREE from 'three';
import type { Shape } from '../scene/arena';
import type { Kind, Point, SceneThing } from '../scene/format';

export const vectorOf = (point: Point = [0, 0, 0]): THREE.Vector3 => new THREE.Vector3(...point);

/** From degrees about x, then y, then z. */
export const turnOf = ({ x, y, z }: THREE.Vector3): THREE.Quaternion =>
  new THREE.Quaternion().setFromEuler(
    new THREE.Euler(...([x, y, z].map(THREE.MathUtils.degToRad) as Point), 'ZYX'),
  );

const HANDLE_KINDS: Partial<Record<Kind, Handle['kind']>> = {
  parts: 'part',
  characters: 'character',
  targets: 'target',
  props: 'body',
};

/** One of a scene's things, as it is now. */
export class Thing {
  /** Its part, character, target, body, hole or field; 0 while it is not there. */
  id = 0;
  /** A part's own target, or 0. */
  target = 0;
  /** What draws it. */
  object: THREE.Object3D | undefined;
  readonly position = new THREE.Vector3();
  readonly rotation = new THREE.Quaternion();
  /** Where it was a tick ago. */
  readonly before = { position: new THREE.Vector3(), rotation: new THREE.Quaternion() };
  /** A part's rotation in degrees, and its last `move` and `spin`. */
  readonly angles = new THREE.Vector3();
  readonly velocity = new THREE.Vector3();
  readonly spin = new THREE.Vector3();
  damage = 0;
  /** An order has taken it from its bot, or a lift from its round. */
  isCommanded = false;
  chase: { quarry: Thing; route: RouteOptions; goal: THREE.Vector3 } | undefined;

  constructor(
    readonly kind: Kind,
    readonly name: string,
    public given: SceneThing,
    readonly shape: Shape | undefined,
  ) {}

  get handle(): Handle {
    return { kind: HANDLE_KINDS[this.kind] ?? 'none', id: this.id };
  }

  get pose(): Pose {
    return { position: this.position, rotation: this.rotation };
  }

  /** As the scene describes it. */
  reset(): void {
    this.before.position.copy(this.position.copy(vectorOf(this.given.position)));
    this.before.rotation.copy(
      this.rotation.copy(turnOf(this.angles.copy(vectorOf(this.given.rotation)))),
    );
    this.velocity.setScalar(0);
    this.spin.setScalar(0);
    Object.assign(this, { damage: 0, target: 0, isCommanded: false, chase: undefined });
  }
}

/** The handle as the kind of id that a call takes. */
export const idOf = <Id extends number>({ id }: Thing): Id => id as Id;

/** Undefined if the core refuses with `code`. */
export function unless<Result>(
  code: GroundworkError['code'],
  call: () => Result,
): Result | undefined {
  try {
    return call();
  } catch (error) {
    if (error instanceof GroundworkError && error.code === code) return undefined;
    throw error;
  }
}
