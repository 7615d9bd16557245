// All five mechanics in a three.js scene. It needs only a page that loads it.
import * as RAPIER from '@dimforge/rapier3d-compat';
import { init, World } from 'groundwork-mechanics';
import { RapierHoles } from 'groundwork-mechanics/rapier';
import { bakeNavmesh } from 'groundwork-mechanics/recast';
import {
  BoltMesh,
  FireMesh,
  GrassMesh,
  HoleMesh,
  levelFromObject,
} from 'groundwork-mechanics/three';
import * as THREE from 'three';

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
renderer.toneMapping = THREE.ACESFilmicToneMapping;
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(45, innerWidth / innerHeight);
camera.position.set(0, 8, 14);
camera.lookAt(0, 0, 0);
const scene = new THREE.Scene();
scene.add(
  new THREE.HemisphereLight(0xbfd0ff, 0x554433, 1),
  new THREE.DirectionalLight(0xffeedd, 2),
);

function box(size: THREE.Vector3Tuple, color: number): THREE.Mesh {
  const material = new THREE.MeshStandardMaterial({ color });
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(...size), material);
  scene.add(mesh);
  return mesh;
}
const ground = box([20, 0.2, 14], 0x807466).translateY(-0.1);

await init();
const level = levelFromObject(ground);
const world = new World(level, { navmesh: await bakeNavmesh(level) });

scene.add(new FireMesh(world));
world.fire.ignite([-5, 0, -3], { rings: 3, duration: 60 });

scene.add(new BoltMesh(world));
const foe = world.space.addTarget([7, 0.5, -4]);
world.lightning.bolt([0, 4, -4], { target: foe }, { duration: 0, color: [0.5, 0.2, 1] });

scene.add(new GrassMesh(world));
world.grass.scatter({ min: [-8, -1, 2], max: [-1, 1, 6] }, { density: 25 });
world.grass.cut([-6, 0, 5], 1);

const figure = box([0.6, 1.8, 0.6], 0x22aaaa);
figure.geometry.translate(0, 0.9, 0);
const hero = world.jump.add([-3, 0, 4], { facing: [1, 0, -1] });
world.jump.jump(hero);
addEventListener('keydown', () => world.jump.jump(hero));

await RAPIER.init();
const physics = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
physics.createCollider(RAPIER.ColliderDesc.cuboid(10, 0.1, 7).setTranslation(0, -0.1, 0));
const body = physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(6, 0.4, 3));
physics.createCollider(RAPIER.ColliderDesc.cuboid(0.4, 0.4, 0.4), body);
const crate = box([0.8, 0.8, 0.8], 0xcc8844);

const holes = new RapierHoles(physics, world.hole);
holes.add(body);
const pit = world.hole.add([3, 0, 3], { radius: 1.3 });
world.hole.setVelocity(pit, [1, 0, 0]);
const holeMesh = new HoleMesh(world);
holeMesh.cutOut(ground);
holeMesh.fadeInside(crate);
scene.add(holeMesh);

function frame(seconds: number): void {
  for (let ticks = world.accumulate(Math.min(seconds, 0.25)); ticks > 0; ticks--) {
    world.step();
    if (holes.step().includes(body)) scene.remove(crate);
  }
  if (body.isValid()) {
    crate.position.copy(body.translation());
    crate.quaternion.copy(body.rotation());
  }
  figure.position.copy(world.jump.getState(hero, world.alpha).position);
  renderer.render(scene, camera);
}

const timer = new THREE.Timer();
renderer.setAnimationLoop(() => frame(timer.update().getDelta()));

export { camera, frame, renderer, scene, world };
