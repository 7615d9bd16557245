// What is drawn over the game to explain it: rings on the ground, and the mechanics' debug lines.
import { PackedArray, type DebugLine, type Vec3, type World } from 'groundwork-mechanics';
import * as THREE from 'three';

const FORWARD = new THREE.Vector3(0, 0, 1);

export class Ring extends THREE.Mesh<THREE.RingGeometry, THREE.MeshBasicMaterial> {
  constructor() {
    super(
      new THREE.RingGeometry(0.33, 0.4, 40),
      new THREE.MeshBasicMaterial({ transparent: true, opacity: 0.8, depthWrite: false }),
    );
  }

  show(
    color: THREE.ColorRepresentation,
    position?: Vec3,
    normal: Vec3 = THREE.Object3D.DEFAULT_UP,
  ): void {
    this.visible = position !== undefined;
    if (!position) return;
    const outward = new THREE.Vector3().copy(normal);
    this.position.copy(position).addScaledVector(outward, 0.04);
    this.quaternion.setFromUnitVectors(FORWARD, outward);
    this.material.color.set(color).multiplyScalar(2);
  }
}

export class DebugLines extends THREE.LineSegments {
  override frustumCulled = false;
  override visible = false;
  readonly #lines = new PackedArray<DebugLine>();

  constructor() {
    super(
      undefined,
      new THREE.LineBasicMaterial({ vertexColors: true, transparent: true, depthTest: false }),
    );
  }

  show(world: World): void {
    if (!this.visible) return;
    const [positions, colors]: [number[], number[]] = [[], []];
    const color = new THREE.Color();
    for (const system of [world.fire, world.lightning, world.jump, world.hole, world.grass]) {
      for (const { from, to, color: hex } of system.debugLines(this.#lines)) {
        positions.push(from.x, from.y, from.z, to.x, to.y, to.z);
        colors.push(...color.setHex(hex), ...color);
      }
    }
    this.geometry.dispose();
    this.geometry.setAttribute('position', new THREE.Float32BufferAttribute(positions, 3));
    this.geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors, 3));
  }
}
