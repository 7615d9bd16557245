// What a hole needs to know of a rigid body: its shape, its size and where its centre is.
import type { Collider, RigidBody } from '@dimforge/rapier3d-compat';
import { Hulls } from '../generated/calls.js';
import type { BodyOptions, Pose } from '../generated/types.js';
import { GroundworkError } from '../runtime/error.js';
import type { Quat, Vec3 } from '../runtime/values.js';
import type { RapierModule } from './module.js';

export interface Solid {
  shape: NonNullable<BodyOptions['shape']>;
  extent: Vec3;
  /** In the body's own frame. */
  centre: Vec3;
}

export const ORIGIN = { x: 0, y: 0, z: 0 };
const IDENTITY = { ...ORIGIN, w: 1 };

const cross = (a: Vec3, b: Vec3): Vec3 => ({
  x: a.y * b.z - a.z * b.y,
  y: a.z * b.x - a.x * b.z,
  z: a.x * b.y - a.y * b.x,
});

const byAxis = (value: (axis: keyof Vec3) => number): Vec3 => ({
  x: value('x'),
  y: value('y'),
  z: value('z'),
});

function transform(point: Vec3, rotation: Quat, translation: Vec3): Vec3 {
  const once = cross(rotation, point);
  const twice = cross(rotation, once);
  return byAxis((i) => point[i] + 2 * (rotation.w * once[i] + twice[i]) + translation[i]);
}

function primitiveOf(
  { ShapeType }: RapierModule,
  collider: Collider,
): [Solid['shape'], Vec3] | undefined {
  const round = (halfHeight: number) => ({
    x: collider.radius(),
    y: halfHeight,
    z: collider.radius(),
  });
  switch (collider.shapeType()) {
    case ShapeType.Cuboid:
    case ShapeType.RoundCuboid:
      return ['box', collider.halfExtents() ?? ORIGIN];
    case ShapeType.Ball:
      return ['sphere', round(collider.radius())];
    case ShapeType.Capsule:
      return ['capsule', round(collider.halfHeight() + collider.radius())];
    case ShapeType.Cylinder:
    case ShapeType.RoundCylinder:
    case ShapeType.Cone:
    case ShapeType.RoundCone:
      return ['cylinder', round(collider.halfHeight())];
    default:
      return undefined;
  }
}

/** Points whose hull holds the collider, in its own frame. */
function cornersOf(rapier: RapierModule, collider: Collider): Vec3[] {
  const half = primitiveOf(rapier, collider)?.[1];
  if (half) {
    const border = (collider.shape as { borderRadius?: number }).borderRadius ?? 0;
    const bit = { x: 1, y: 2, z: 4 };
    return Array.from({ length: 8 }, (_, n) =>
      byAxis((i) => (n & bit[i] ? 1 : -1) * (half[i] + border)),
    );
  }
  const { vertices } = collider.shape as { vertices?: Float32Array };
  const offset = { x: 0, y: 1, z: 2 };
  return Array.from({ length: (vertices?.length ?? 0) / 3 }, (_, n) =>
    byAxis((i) => vertices?.[3 * n + offset[i]] ?? 0),
  );
}

/** Points on a spiral over a round collider, or its corners. */
function surfaceOf(rapier: RapierModule, collider: Collider): Vec3[] {
  const [shape, half] = primitiveOf(rapier, collider) ?? ['box', ORIGIN];
  if (shape === 'box') return cornersOf(rapier, collider);
  const isCone = collider.shapeType() === rapier.ShapeType.Cone;
  // Turned by a fixed step with no call of Math.sin, whose last bit differs between browsers.
  const [cos, sin] = shape === 'cylinder' ? [0.9238795, 0.3826834] : [-0.7373689, 0.6754903];
  let [x, z] = [half.x, 0];
  return Array.from({ length: shape === 'cylinder' ? 32 : 64 }, (_, n) => {
    [x, z] = [x * cos - z * sin, x * sin + z * cos];
    if (shape === 'cylinder')
      return n < 16 ? { x, y: -half.y, z } : { x: isCone ? 0 : x, y: half.y, z: isCone ? 0 : z };
    const up = 1 - (2 * n) / 63;
    const out = Math.sqrt(1 - up * up);
    return { x: x * out, y: up * half.x + Math.sign(up) * (half.y - half.x), z: z * out };
  });
}

function inBodyFrame(collider: Collider, points: Vec3[]): Vec3[] {
  const rotation = collider.rotationWrtParent() ?? IDENTITY;
  const translation = collider.translationWrtParent() ?? ORIGIN;
  return points.map((point) => transform(point, rotation, translation));
}

const NO_COLLIDER = 'has no collider with a size; give it one first';

export const collidersOf = (body: RigidBody): Collider[] =>
  Array.from({ length: body.numColliders() }, (_, i) => body.collider(i));

/** A lone primitive keeps its shape. Anything else is the box around it. */
export function solidOf(rapier: RapierModule, body: RigidBody): Solid {
  const colliders = collidersOf(body).filter((collider) => !collider.isSensor());
  const corners = colliders.flatMap((each) => inBodyFrame(each, cornersOf(rapier, each)));
  const [first] = colliders;
  if (!first || corners.length === 0) {
    throw new GroundworkError('invalid', 'body', NO_COLLIDER);
  }
  const min = byAxis((i) =>
    corners.reduce((least, corner) => Math.min(least, corner[i]), Infinity),
  );
  const max = byAxis((i) => corners.reduce((most, corner) => Math.max(most, corner[i]), -Infinity));
  const isUpright = Math.abs(first.rotationWrtParent()?.w ?? 1) > 0.9999;
  return {
    shape: (colliders.length === 1 && isUpright && primitiveOf(rapier, first)?.[0]) || 'box',
    extent: byAxis((i) => Math.max(max[i] - min[i], 0.001)),
    centre: byAxis((i) => (min[i] + max[i]) / 2),
  };
}

export function poseOf(body: RigidBody, centre: Vec3): Pose {
  const rotation = body.rotation();
  return { position: transform(centre, rotation, body.translation()), rotation };
}

export function hullsOf(rapier: RapierModule, body: RigidBody): Hulls {
  const hulls = collidersOf(body)
    .filter((collider) => !collider.isSensor())
    .map((collider) => inBodyFrame(collider, surfaceOf(rapier, collider)))
    .filter((points) => points.length > 0);
  if (hulls.length === 0) throw new GroundworkError('invalid', 'body', NO_COLLIDER);
  return new Hulls(
    hulls.flat(),
    hulls.map((points) => points.length),
  );
}

export function setPose(body: RigidBody, centre: Vec3, { position, rotation }: Pose): void {
  body.setTranslation(
    transform(
      byAxis((i) => -centre[i]),
      rotation,
      position,
    ),
    false,
  );
  body.setRotation(rotation, false);
}
