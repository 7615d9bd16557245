// Cuts a face into triangles as the program's importer does, so that a bent face has the same folds.
import * as THREE from 'three';

/** A quad is cut from its concave corner, or else from its first. */
function cutQuad(points: THREE.Vector3[]): number[] {
  const isConcave = (corner: THREE.Vector3, i: number) => {
    const toward = (step: number) => corner.clone().sub(points[(i + step) % 4] ?? corner);
    return toward(3).angleTo(toward(2)) + toward(1).angleTo(toward(2)) > Math.PI + 1e-6;
  };
  const first = Math.max(points.findIndex(isConcave), 0);
  return [0, 1, 2, 0, 2, 3].map((step) => (first + step) % 4);
}

/** Seen along the axis nearest to its normal, so that it runs anticlockwise. */
function flattened(points: THREE.Vector3[]): THREE.Vector2[] {
  const [origin = new THREE.Vector3()] = points;
  const normal = points.reduce(
    (sum, point, i) =>
      sum.add((points.at(i - 1) ?? point).clone().sub(origin).cross(point.clone().sub(origin))),
    new THREE.Vector3(),
  );
  const sizes = normal.toArray().map(Math.abs);
  const axis = sizes.lastIndexOf(Math.max(...sizes));
  const side = Math.sign(normal.getComponent(axis));
  return points.map(
    (point) =>
      new THREE.Vector2(
        side * point.getComponent((axis + 1) % 3),
        point.getComponent((axis + 2) % 3),
      ),
  );
}

/** Clips each ear as it comes to it, going round from the first corner. */
function clipEars(points: THREE.Vector2[]): number[] {
  const ring = points.map((point, index) => ({ point, index }));
  const turn = (a: THREE.Vector2, b: THREE.Vector2, c: THREE.Vector2) =>
    (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  const corners: number[] = [];
  for (let at = 0, misses = 0; ring.length > 3; at %= ring.length) {
    const ear = [-1, 0, 1].flatMap((step) => ring.at((at + step) % ring.length) ?? []);
    const [a, b, c] = ear.map(({ point }) => point) as [
      THREE.Vector2,
      THREE.Vector2,
      THREE.Vector2,
    ];
    const holds = (point: THREE.Vector2) =>
      turn(a, b, point) > 0 && turn(b, c, point) > 0 && turn(c, a, point) > 0;
    // A face that crosses itself has no ear, and is cut anywhere.
    if ((turn(a, b, c) >= 0 && !points.some(holds)) || misses > ring.length) {
      corners.push(...ear.map(({ index }) => index));
      ring.splice(at, 1);
      misses = 0;
    } else {
      at++;
      misses++;
    }
  }
  return [...corners, ...ring.map(({ index }) => index)];
}

/** Three indices into `points` for each triangle. */
export function triangulate(points: THREE.Vector3[]): number[] {
  return points.length === 4 ? cutQuad(points) : clipEars(flattened(points));
}
