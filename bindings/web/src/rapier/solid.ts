// What a hole needs to know of a rigid body: its shape, its size and where its centre is.
import { ShapeType, type Collider, type RigidBody } from '@dimforge/rapier3d-compat';
import type { BodyOptions, Pose } from '../generated/types.js';
import { GroundworkError } from '../runtime/error.js';
import type { Quat, Vec3 } from '../runtime/values.js';

export interface Solid {
  shape: NonNullable<BodyOptions['shape']>;
  extent: Vec3;
  /** In the body's own frame. */
  centre: Vec3;
}

const ORIGIN = { x: 0, y: 0, z: 0 };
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

function primitiveOf(collider: Collider): [Solid['shape'], Vec3] | undefined {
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
function cornersOf(collider: Collider): Vec3[] {
  const half = primitiveOf(collider)?.[1];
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

export const collidersOf = (body: RigidBody): Collider[] =>
  Array.from({ length: body.numColliders() }, (_, i) => body.collider(i));

/** A lone primitive keeps its shape. Anything else is the box around it. */
export function solidOf(body: RigidBody): Solid {
  const colliders = collidersOf(body).filter((collider) => !collider.isSensor());
  const corners = colliders.flatMap((collider) => {
    const rotation = collider.rotationWrtParent() ?? IDENTITY;
    const translation = collider.translationWrtParent() ?? ORIGIN;
    return cornersOf(collider).map((corner) => transform(corner, rotation, translation));
  });
  const [first] = colliders;
  if (!first || corners.length === 0) {
    throw new GroundworkError('invalid', 'body', 'has no collider with a size; give it one first');
  }
  const min = byAxis((i) =>
    corners.reduce((least, corner) => Math.min(least, corner[i]), Infinity),
  );
  const max = byAxis((i) => corners.reduce((most, corner) => Math.max(most, corner[i]), -Infinity));
  const isUpright = Math.abs(first.rotationWrtParent()?.w ?? 1) > 0.9999;
  return {
    shape: (colliders.length === 1 && isUpright && primitiveOf(first)?.[0]) || 'box',
    extent: byAxis((i) => Math.max(max[i] - min[i], 0.001)),
    centre: byAxis((i) => (min[i] + max[i]) / 2),
  };
}

export function poseOf(body: RigidBody, centre: Vec3): Pose {
  const rotation = body.rotation();
  return { position: transform(centre, rotation, body.translation()), rotation };
}
