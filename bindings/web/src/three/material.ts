import * as THREE from 'three';
import { FRAGMENT_HOST, VERTEX_HOST } from './host.js';

/** An environment map cannot be read from here, so it counts as this much even, white light. */
const ENVIRONMENT_LIGHT = 0.7;

/** For what glows or tints: drawn after the opaque, with colours that alpha has multiplied. */
export const BLENDED: THREE.ShaderMaterialParameters = {
  transparent: true,
  depthWrite: false,
  blending: THREE.CustomBlending,
  blendSrc: THREE.OneFactor,
  blendDst: THREE.OneMinusSrcAlphaFactor,
};

/** For what lies flat on a surface. */
export const DECAL: THREE.ShaderMaterialParameters = {
  ...BLENDED,
  polygonOffset: true,
  polygonOffsetFactor: -2,
  polygonOffsetUnits: -4,
};

/** A uniform that is read afresh for each draw. */
export function liveUniform<Value>(read: () => Value): THREE.IUniform<Value> {
  return {
    get value() {
      return read();
    },
  };
}

/** Makes a material from the vertex and fragment shaders that follow shaders/fire.glsl. */
export type FireMaterials = (
  vertex: string,
  fragment: string,
  blending: THREE.ShaderMaterialParameters,
) => HostedMaterial;

/** A material from shaders that follow shaders/host.glsl, as Groundwork's own do. */
export class HostedMaterial extends THREE.ShaderMaterial {
  /** `clock` gives `u_time`; a World will do. */
  constructor(
    clock: { readonly time: number },
    { vertexShader = '', fragmentShader = '', uniforms, ...rest }: THREE.ShaderMaterialParameters,
  ) {
    const environment = new THREE.Color();
    super({
      glslVersion: THREE.GLSL3,
      lights: true,
      fog: true,
      side: THREE.DoubleSide,
      forceSinglePass: true,
      vertexShader: VERTEX_HOST + vertexShader,
      fragmentShader: FRAGMENT_HOST + fragmentShader,
      uniforms: {
        ...THREE.UniformsUtils.merge([THREE.UniformsLib.lights, THREE.UniformsLib.fog]),
        u_time: liveUniform(() => clock.time),
        u_environment: { value: environment },
        ...uniforms,
      },
      ...rest,
    });
    this.onBeforeRender = (_renderer, scene) => {
      environment.setScalar(scene.environment ? ENVIRONMENT_LIGHT * scene.environmentIntensity : 0);
    };
  }
}
