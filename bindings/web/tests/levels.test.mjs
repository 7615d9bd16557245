import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { init, Level, World } from 'groundwork-mechanics';
import { bakeNavmesh, navmeshFromRecast } from 'groundwork-mechanics/recast';
import { FireMesh, levelFromObject, trianglesOf } from 'groundwork-mechanics/three';
import { generateSoloNavMesh } from 'recast-navigation/generators';
import * as THREE from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { REPOSITORY } from '../tools/paths.mjs';
import { flatWorld, FLOOR, ofType, quad, run } from './support/levels.mjs';

await init();

test('a level holds what three’s own raycaster sees, whatever the kind of mesh', () => {
  const box = new THREE.BoxGeometry();
  const surface = (name) => new THREE.MeshBasicMaterial({ name, side: THREE.DoubleSide });
  const place = (x) => new THREE.Matrix4().makeRotationX(x).setPosition(x, 0, 0);
  const instanced = new THREE.InstancedMesh(box, surface('1'), 2);
  const batched = new THREE.BatchedMesh(3, 24, 36, surface('2'));
  const shape = batched.addGeometry(box);
  [2, 4].forEach((x, i) => instanced.setMatrixAt(i, place(x)));
  [5, 6, 8].forEach((x) => batched.setMatrixAt(batched.addInstance(shape), place(x)));
  batched.deleteInstance(0);
  const grouped = new THREE.Mesh(box.toNonIndexed(), [...'345678'].map(surface));
  const root = new THREE.Group().add(instanced, batched, grouped, new FireMesh(flatWorld()));
  root.scale.set(-1, 2, 1);
  new THREE.Group().translateY(3).add(root);

  const level = levelFromObject(root, { material: ({ name }) => Number(name) });
  assert.equal(level.getInfo().triangleCount, 5 * 12);
  for (let x = -9.05; x < 1; x += 0.2) {
    const from = new THREE.Vector3(x, 9, 0.1);
    const [seen] = new THREE.Raycaster(from, new THREE.Vector3(0, -1, 0)).intersectObjects([
      instanced,
      batched,
      grouped,
    ]);
    const hit = level.raycast(from, [x, -9, 0.1]);
    assert.equal(hit?.distance.toFixed(3), seen?.distance.toFixed(3));
    if (seen)
      assert.equal(
        String(hit.material),
        (seen.object.material[seen.face.materialIndex] ?? seen.object.material).name,
      );
  }
  assert.equal(trianglesOf(root, { filter: (mesh) => mesh === grouped }).materials.length, 12);
  assert.throws(() => levelFromObject(new THREE.Group()), /object has no triangles/);
});

test('a baked navmesh covers floors of either winding, less the agent’s radius', async () => {
  const upsideDown = quad([-20, 0, -20], [0, 0, 40], [40, 0, 0]);
  for (const positions of [FLOOR, upsideDown]) {
    const { islandCount, walkableArea } = (
      await bakeNavmesh(new Level({ positions }), { agentRadius: 1 })
    ).getInfo();
    assert.equal(islandCount, 1);
    assert.ok(walkableArea > 37 ** 2 && walkableArea <= 38.1 ** 2, `${walkableArea}`);
  }
  const copied = navmeshFromRecast(generateSoloNavMesh(FLOOR, [0, 1, 2, 3, 4, 5]).navMesh);
  assert.equal(copied.nearest([1, 0, 1], 1).area, 0);
  const inCentimetres = new Level({ positions: FLOOR.map((x) => 100 * x) });
  await assert.rejects(bakeNavmesh(inCentimetres), /4000 by 4000 m: if it is not in metres/);
  await assert.rejects(bakeNavmesh(inCentimetres, { agentRadius: NaN }), { field: 'agentRadius' });
});

for (const file of [
  'scenes/demo.obj',
  '../shared/levels/dungeon.obj',
  '../shared/levels/undulating.obj',
]) {
  const path = join(REPOSITORY, file);
  test(
    `jumps on a baked ${file} land on the real floor`,
    { skip: !existsSync(path) && 'it is absent' },
    async () => {
      const level = levelFromObject(new OBJLoader().parse(readFileSync(path, 'utf8')));
      const navmesh = await bakeNavmesh(level);
      const world = new World(level, { navmesh });
      const starts = navmesh
        .getTriangles()
        .filter(({ island }, i) => i % 7 === 0 && island !== 0xffffffff)
        .slice(0, 100);
      for (const { a } of starts) world.jump.jump(world.jump.add(a));
      const landings = ofType(run(world, 240), 'land');
      assert.ok(
        landings.length > 0.9 * starts.length && starts.length > 20,
        `${landings.length} of ${starts.length}`,
      );
      for (const { position } of landings) assert.ok(level.nearest(position, 0.02));
    },
  );
}
