// What draws a thing that has no file, after sandbox/render/things_pass.c. Each fits its own shape.
import { tables } from 'groundwork-mechanics';
import type { HoleMesh } from 'groundwork-mechanics/three';
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { sizeOf, type Point, type SceneThing } from '../scene/format';
import { colorOf, wholeOptionsOf } from '../scene/params';
import { Solid, type Finish } from './surfaces';

const PINE: Point = [0.5, 0.27, 0.1];
const OAK: Point = [0.24, 0.12, 0.055];
const STRAW: Point = [0.55, 0.35, 0.09];
const SKIN: Point = [0.82, 0.62, 0.48];
const PAINTS: Point[] = [
  [0.6, 0.07, 0.05],
  [0.04, 0.3, 0.34],
  [0.75, 0.36, 0.04],
  [0.12, 0.14, 0.42],
];
const PLASTERS: Point[] = [
  [0.75, 0.66, 0.5],
  [0.72, 0.42, 0.3],
  [0.45, 0.58, 0.58],
  [0.76, 0.56, 0.24],
];
const TILES: Point[] = [
  [0.42, 0.1, 0.055],
  [0.06, 0.22, 0.24],
  [0.46, 0.17, 0.07],
];

/** A prop is drawn as a building once it is this wide and this tall, in metres. */
const BUILDING_WIDTH = 1.2;
const BUILDING_HEIGHT = 1.4;

function geometryOf(shape: SceneThing['shape'], [x, y, z]: Point): THREE.BufferGeometry {
  const radius = Math.min(x, z) / 2;
  if (shape === 'sphere') return new THREE.SphereGeometry(Math.min(radius, y / 2), 20, 14);
  if (shape === 'capsule')
    return new THREE.CapsuleGeometry(radius, Math.max(y - 2 * radius, 0), 6, 16);
  if (shape === 'cylinder') return new THREE.CylinderGeometry(radius, radius, y, 20);
  return new THREE.BoxGeometry(x, y, z);
}

function gable([x, y, z]: Point): THREE.BufferGeometry {
  const outline = new THREE.Shape(
    [
      [-x / 2, -y / 2],
      [x / 2, -y / 2],
      [0, y / 2],
    ].map((corner) => new THREE.Vector2(...corner)),
  );
  return new THREE.ExtrudeGeometry(outline, { depth: z, bevelEnabled: false }).translate(
    0,
    0,
    -z / 2,
  );
}

/** One thing, as it is being put together. `number` varies its colours. */
export class ModelKit {
  readonly #group = new THREE.Group();

  constructor(
    private readonly given: SceneThing,
    private readonly number: number,
    private readonly holes: HoleMesh,
  ) {}

  prop(): THREE.Group {
    const { shape = 'box' } = this.given;
    const size = sizeOf(this.given);
    const isLarge = Math.min(size[0], size[2]) >= BUILDING_WIDTH && size[1] >= BUILDING_HEIGHT;
    if (shape === 'sphere' || shape === 'capsule')
      return this.#add(geometryOf(shape, size), this.#main(this.#oneOf(PAINTS)), 'striped');
    if (!isLarge)
      return this.#add(
        geometryOf(shape, size),
        this.#main(shape === 'box' ? PINE : OAK),
        shape === 'box' ? 'crate' : 'barrel',
      );
    const [x, y, z] = size;
    const rise = Math.min(0.36 * y, 0.55 * x);
    this.#add(
      geometryOf(shape, [0.9 * x, y - rise, 0.9 * z]),
      this.#main(this.#oneOf(PLASTERS)),
      'house',
      -rise / 2,
    );
    const roof =
      shape === 'box' ? gable([x, rise, z]) : new THREE.ConeGeometry(Math.min(x, z) / 2, rise, 20);
    return this.#add(roof, this.#oneOf(TILES), 'tiled', (y - rise) / 2);
  }

  part(): THREE.Group {
    return this.#add(geometryOf('box', sizeOf(this.given)), this.#main(OAK), 'crate');
  }

  /** A sphere or a capsule is a straw dummy, on a post that is `post` metres long. */
  target(post: number): THREE.Group {
    const { shape, extent, radius } = wholeOptionsOf(tables.target, this.given.params);
    if (shape === 'box' || shape === 'cylinder')
      return this.#add(
        geometryOf(shape, [extent.x, extent.y, extent.z]),
        this.#main(this.#oneOf(PAINTS)),
        'striped',
      );
    const scale = THREE.MathUtils.clamp(
      (shape === 'sphere' ? radius : Math.min(extent.x, extent.z) / 2) / 0.3,
      0.05,
      2,
    );
    const body = new THREE.CapsuleGeometry(0.2, 0.4, 6, 16).scale(1.1, 1, 0.8);
    this.#add(
      mergeGeometries([body, new THREE.SphereGeometry(0.165, 16, 12).translate(0, 0.55, 0)]),
      STRAW,
    );
    const hat = new THREE.ConeGeometry(0.28, 0.2, 16).translate(0, 0.74, 0);
    const arms = new THREE.CapsuleGeometry(0.06, 1).rotateZ(Math.PI / 2).translate(0, 0.24, 0);
    const pole = new THREE.CylinderGeometry(0.05, 0.05, post / scale, 8).translate(
      0,
      -post / scale / 2,
      0,
    );
    this.#add(mergeGeometries([hat, arms, pole]), OAK);
    this.#add(
      new THREE.CylinderGeometry(0.21, 0.21, 0.36, 20),
      this.#main([0.6, 0.07, 0.05]),
      'bullseye',
    );
    this.#group.children.at(-1)?.rotateX(Math.PI / 2);
    this.#group.scale.setScalar(scale);
    return this.#group;
  }

  /** A crowd is drawn more plainly than a Figure, from its feet. */
  pedestrian(): THREE.Group {
    const { height, radius } = wholeOptionsOf(tables.character, this.given.params);
    this.#add(
      geometryOf('capsule', [2 * radius, 0.74 * height, 2 * radius]),
      this.#main(this.#oneOf(PAINTS)),
      'plain',
      0.37 * height,
    );
    return this.#add(new THREE.SphereGeometry(0.14 * height, 12, 8), SKIN, 'plain', 0.86 * height);
  }

  #oneOf(colors: Point[]): Point {
    return colors[this.number % colors.length] ?? PINE;
  }

  #main(usual: Point): string | Point {
    return this.given.color ?? usual;
  }

  #add(
    geometry: THREE.BufferGeometry,
    color: string | Point,
    finish: Finish = 'plain',
    height = 0,
  ): THREE.Group {
    return this.#group.add(
      new Solid(geometry, colorOf(color), finish, this.holes).translateY(height),
    );
  }
}
