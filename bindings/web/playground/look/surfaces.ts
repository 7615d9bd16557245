// Materials for a level with no textures, and for props.
import type { HoleMesh } from 'groundwork/three';
import * as THREE from 'three';
import levelShader from '../../../../shaders/sandbox/level.frag?raw';
import solidShader from '../../../../shaders/sandbox/solid.frag?raw';
import { sandboxMaterial } from './dusk';

const LEVEL_VERTEX = /* glsl */ `
uniform vec3 u_anchor;
out vec3 v_from_eye;
out vec3 v_pattern;

void main()
{
    vec3 point = (modelMatrix * vec4(position, 1.0)).xyz;
    v_from_eye = point - u_camera;
    v_pattern = point - u_anchor;
    gl_Position = gw_project(point);
}`;

const SOLID_VERTEX = /* glsl */ `
uniform vec3 u_size, u_color;
uniform float u_glow;
uniform uint u_finish;
out vec3 v_position, v_normal, v_local, v_local_normal;
flat out vec3 v_size;
flat out vec4 v_color;
flat out uint v_finish;

void main()
{
    v_position = (modelMatrix * vec4(position, 1.0)).xyz;
    v_normal = mat3(modelMatrix) * normal;
    v_local = position;
    v_local_normal = normal;
    v_size = u_size;
    v_color = vec4(u_color, u_glow);
    v_finish = u_finish;
    gl_Position = gw_project(v_position);
}`;

const STONE = new THREE.Color(0.45, 0.36, 0.27);

/** `anchor` is near the level, and keeps the pattern's numbers small. */
export function levelMaterial(
  source: THREE.Material,
  anchor: THREE.Vector3,
  holes: HoleMesh,
): THREE.Material {
  const { color = STONE, name } = source as Partial<THREE.MeshStandardMaterial> & THREE.Material;
  const isBlank = Math.min(color.r, color.g, color.b) > 0.75;
  const isNatural = /meadow|grass|leaves|rock|cliff|wood|marble|roof|cloth|lamp/i.test(name);
  const material = sandboxMaterial({
    vertexShader: LEVEL_VERTEX,
    fragmentShader: levelShader.replace('void main()', 'void dress()') + CUT_HOLES,
    defines: isNatural ? {} : { MASONRY: 1 },
    holes,
    values: {
      u_anchor: anchor,
      u_rotation: new THREE.Vector4(),
      u_color: isBlank ? STONE : color,
      u_steep_color: isBlank ? STONE : color,
      u_mottle: /meadow|grass|leaves/i.test(name) ? 0.9 : 0.5,
      u_glow: /lamp/i.test(name) ? 5 : 0,
    },
  });
  return material;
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
    for (const each of [material].flat()) {
      for (const value of Object.values(each)) if (value instanceof THREE.Texture) value.dispose();
      each.dispose();
    }
  });
}
