// The sandbox's patterns: for a level with no textures, and for props of plain shapes.
import type { HoleMesh } from 'groundwork-mechanics/three';
import * as THREE from 'three';
import levelShader from '../../../../shaders/sandbox/level.frag?raw';
import solidShader from '../../../../shaders/sandbox/solid.frag?raw';
import type { Look } from '../level/model';
import { sandboxMaterial } from './dusk';

const LEVEL_VERTEX = /* glsl */ `
uniform vec3 u_anchor;
out vec3 v_from_eye;
out vec3 v_pattern;

void main()
{
    vec3 point = (modelMatrix * vec4(position, 1.0)).xyz;
    v_from_eye = point - u_camera;
    v_pattern = position - u_anchor;
    gl_Position = gw_project(point);
}`;

const SOLID_VERTEX = /* glsl */ `
uniform vec3 u_size, u_color, u_burn, u_in_shaft;
uniform float u_glow;
uniform uint u_finish;
out vec3 v_position, v_normal, v_local, v_local_normal;
flat out vec3 v_size, v_burn;
flat out vec4 v_color;
flat out uint v_finish, v_in_shaft;

void main()
{
    v_position = (modelMatrix * vec4(position, 1.0)).xyz;
    v_normal = mat3(modelMatrix) * normal;
    v_local = position;
    v_local_normal = normal;
    v_size = u_size;
    v_burn = u_burn;
    v_color = vec4(u_color, u_glow);
    v_finish = u_finish;
    v_in_shaft = uint(u_in_shaft.x);
    gl_Position = gw_project(v_position);
}`;

const STONE = new THREE.Color(0.45, 0.36, 0.27);

/** As in sandbox/render/surfaces.c: the first row that matches a material's name gives its pattern. */
const PATTERNS: [
  RegExp,
  { color: THREE.Vector3Tuple; mottle: number; glow?: number; masonry?: true },
][] = [
  [/lamp|glow|emissive|lava/i, { color: [1, 0.55, 0.18], mottle: 0, glow: 5 }],
  [/leaves|foliage|grass|meadow|turf|moss/i, { color: [0.1, 0.17, 0.045], mottle: 0.9 }],
  [/stone|brick|paving/i, { color: [0.45, 0.36, 0.27], mottle: 0.5, masonry: true }],
  [/rock|cliff|dirt|earth|sand/i, { color: [0.27, 0.21, 0.17], mottle: 0.6 }],
  [/wood|plank|bark/i, { color: [0.2, 0.11, 0.06], mottle: 0.6 }],
  [/marble|plaster|concrete|roof|cloth|metal|water/i, { color: [0.5, 0.46, 0.4], mottle: 0.35 }],
];

/** False for white and light grey, which exporters write when nobody chose a colour. */
export const hasHue = (color?: THREE.Color): color is THREE.Color =>
  color !== undefined &&
  (Math.min(...color) <= 0.45 || Math.max(...color) - Math.min(...color) >= 0.02);

export const hasPattern = (name: string): boolean => PATTERNS.some(([words]) => words.test(name));

/** `anchor` is near the model, and keeps the pattern's numbers small. */
export function patternMaterial(
  { name, color }: Look,
  anchor: THREE.Vector3,
  holes: HoleMesh,
): THREE.Material {
  const pattern = PATTERNS.find(([words]) => words.test(name))?.[1];
  const tint = hasHue(color) ? color : pattern ? new THREE.Color(...pattern.color) : STONE;
  return sandboxMaterial({
    vertexShader: LEVEL_VERTEX,
    fragmentShader: levelShader.replace('void main()', 'void dress()') + CUT_HOLES,
    defines: { BURNS: true, MASONRY: !pattern || pattern.masonry === true },
    holes,
    values: {
      u_anchor: anchor,
      u_rotation: new THREE.Vector4(),
      u_burn: new THREE.Vector3(),
      u_is_prop: false,
      u_color: tint,
      u_steep_color: tint,
      u_mottle: pattern?.mottle ?? 0.5,
      u_glow: pattern?.glow ?? 0,
    },
  });
}

/** The sandbox cuts holes in a pass of depth alone, which three does not have. */
const CUT_HOLES = /* glsl */ `
void main()
{
    dress();
    if (gw_hole_cuts(u_camera + v_from_eye)) discard;
}`;

/** As shaders/sandbox/solid.frag numbers them. */
const FINISHES = ['plain', 'crate', 'house', 'barrel', 'striped', 'bullseye', 'tiled'] as const;
export type Finish = (typeof FINISHES)[number];

export class Solid extends THREE.Mesh<THREE.BufferGeometry, THREE.ShaderMaterial> {
  override castShadow = true;
  override receiveShadow = true;

  constructor(
    geometry: THREE.BufferGeometry,
    readonly color: THREE.Color,
    finish: Finish,
    holes: HoleMesh,
  ) {
    geometry.computeBoundingBox();
    const values = {
      u_size: geometry.boundingBox?.getSize(new THREE.Vector3()),
      u_color: color,
      u_glow: 0,
      u_burn: new THREE.Vector3(),
      u_in_shaft: new THREE.Vector3(),
      u_finish: FINISHES.indexOf(finish),
    };
    const shaders = { vertexShader: SOLID_VERTEX, fragmentShader: solidShader };
    super(geometry, sandboxMaterial({ ...shaders, side: THREE.FrontSide, values, holes }));
  }

  set glow(value: number) {
    Object.assign(this.material.uniforms.u_glow ?? {}, { value });
  }
}

export function disposeTree(root: THREE.Object3D): void {
  root.traverse((object) => {
    const { geometry, material = [] } = object as Partial<THREE.Mesh>;
    geometry?.dispose();
    for (const each of [material].flat()) each.dispose();
  });
}
