// The sandbox's own sky, stone and props, run on three.js: this adds to the package's host what
// shaders/sandbox/host.glsl has beyond shaders/host.glsl.
import type { HoleMesh } from 'groundwork-mechanics/three';
import { HostedMaterial } from 'groundwork-mechanics/three';
import * as THREE from 'three';
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';
import burnChunk from '../../../../shaders/burn.glsl?raw';
import holeChunk from '../../../../shaders/hole.glsl?raw';
import sandboxHost from '../../../../shaders/sandbox/host.glsl?raw';

/** Linear light, as in sandbox/render/daylight.c. */
export const DUSK = {
  toSun: new THREE.Vector3().setFromSphericalCoords(1, 1.15, -1.13),
  sun: new THREE.Color(2.3, 1.25, 0.52),
  sky: new THREE.Color(0.19, 0.25, 0.45),
  bounce: new THREE.Color(0.17, 0.125, 0.13),
  zenith: new THREE.Color(0.035, 0.065, 0.21),
  haze: new THREE.Color(0.34, 0.22, 0.36),
  sunHaze: new THREE.Color(1.9, 0.72, 0.22),
};

/** As a scene's `look.sun_bearing`: 0 is -Z, and 90 is +X. */
export function setSunBearing(degrees = 245): void {
  DUSK.toSun.setFromSphericalCoords(1, 1.15, THREE.MathUtils.degToRad(180 - degrees));
}

const NOISE_SIDE = 256;
const NOISE_PERIODS = [4, 11, 29, 71];

/** Four noises that tile, each finer than the last. */
function noiseTexture(): THREE.DataTexture {
  const perlin = new ImprovedNoise();
  const texels = Uint8Array.from({ length: 4 * NOISE_SIDE ** 2 }, (_, i) => {
    const period = NOISE_PERIODS[i % 4] ?? 1;
    const [u, v] = [
      ((i >> 2) % NOISE_SIDE) / NOISE_SIDE,
      Math.floor((i >> 2) / NOISE_SIDE) / NOISE_SIDE,
    ];
    const at = (x: number, y: number) => perlin.noise(x * period, y * period, period + 0.5);
    const row = (y: number) => THREE.MathUtils.lerp(at(u, y), at(u - 1, y), u);
    // Blending four copies makes it tile, and flattens it by this much.
    const contrast = Math.hypot(u, 1 - u) * Math.hypot(v, 1 - v);
    return (
      255 *
      THREE.MathUtils.clamp(
        0.5 + (0.72 * THREE.MathUtils.lerp(row(v), row(v - 1), v)) / contrast,
        0,
        1,
      )
    );
  });
  return Object.assign(new THREE.DataTexture(texels, NOISE_SIDE, NOISE_SIDE), {
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    magFilter: THREE.LinearFilter,
    minFilter: THREE.LinearMipmapLinearFilter,
    generateMipmaps: true,
    needsUpdate: true,
  });
}

function hostFunction(name: string): string {
  const source = sandboxHost.match(new RegExp(`^\\w+ ${name}\\([^]*?^}`, 'm'));
  if (!source) throw new Error(`shaders/sandbox/host.glsl has no ${name}`);
  return source[0];
}

const HOST_EXTRAS = `
uniform sampler2D u_host_noise;
uniform vec3 u_host_bounce, u_host_haze, u_host_sun_haze;
#define host_glow(position, normal) vec3(0.0)
#define host_noise(at) texture(u_host_noise, at)
${['host_horizon', 'host_light', 'host_rotate', 'host_hash'].map(hostFunction).join('\n')}
`;

const HOST_UNIFORMS = {
  u_host_noise: { value: noiseTexture() },
  u_host_bounce: { value: DUSK.bounce },
  u_host_haze: { value: DUSK.haze },
  u_host_sun_haze: { value: DUSK.sunHaze },
};

export interface SandboxShaders extends Omit<THREE.ShaderMaterialParameters, 'uniforms'> {
  values: Record<string, unknown>;
  holes?: HoleMesh;
}

export function sandboxMaterial({
  values,
  holes,
  fragmentShader = '',
  ...rest
}: SandboxShaders): HostedMaterial {
  const uniforms = Object.fromEntries(
    Object.entries(values).map(([name, value]) => [name, { value }]),
  );
  const clock = {
    get time() {
      return performance.now() / 1000;
    },
  };
  return new HostedMaterial(clock, {
    ...rest,
    fragmentShader: HOST_EXTRAS + (holes ? holeChunk + burnChunk : '') + fragmentShader,
    uniforms: { ...HOST_UNIFORMS, ...holes?.uniforms, ...uniforms },
  });
}
