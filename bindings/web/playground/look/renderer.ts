import * as THREE from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
import { UnrealBloomPass } from 'three/addons/postprocessing/UnrealBloomPass.js';
import developShader from '../../../../shaders/sandbox/develop.frag?raw';
import screenShader from '../../../../shaders/sandbox/screen.vert?raw';
import skyShader from '../../../../shaders/sandbox/sky.frag?raw';
import { DUSK, sandboxMaterial } from './dusk';

/** Half the width of the ground that has shadows, in metres. */
const SHADOW_REACH = 32;
const SHADOW_SIDE = 2048;
/** A frame that takes longer than this, in seconds, asks for fewer pixels. */
const SLOW_FRAME = 1 / 28;
/** One that is quicker than this can afford more. */
const QUICK_FRAME = 1 / 50;
const LEAST_PIXEL_RATIO = 0.5;
const MOST_PIXEL_RATIO = Math.min(devicePixelRatio, 2);

function createSky(): THREE.Mesh {
  const material = sandboxMaterial({
    vertexShader: screenShader,
    fragmentShader: skyShader,
    values: { u_zenith: DUSK.zenith, u_stars: 0.5 },
    depthWrite: false,
  });
  const geometry = new THREE.BufferGeometry();
  geometry.setDrawRange(0, 3);
  // Last of the opaque, so that it is shaded only where it shows.
  return Object.assign(new THREE.Mesh(geometry, material), {
    frustumCulled: false,
    renderOrder: 1,
  });
}

function createSun(): THREE.DirectionalLight {
  const sun = new THREE.DirectionalLight(DUSK.sun, Math.PI);
  sun.castShadow = true;
  sun.shadow.mapSize.setScalar(SHADOW_SIDE);
  Object.assign(sun.shadow, { normalBias: 0.07, bias: -0.0002 });
  const reach = SHADOW_REACH;
  Object.assign(sun.shadow.camera, {
    left: -reach,
    right: reach,
    top: reach,
    bottom: -reach,
    far: 8 * reach,
  });
  return sun;
}

/** The renderer, the sky and the light, with bloom and a film curve. */
export class Renderer {
  readonly gl: THREE.WebGLRenderer;
  readonly scene = new THREE.Scene();
  readonly camera = new THREE.PerspectiveCamera(52, 1, 0.1, 600);
  readonly #sun = createSun();
  readonly #light = new THREE.WebGLRenderTarget(1, 1, { type: THREE.HalfFloatType, samples: 4 });
  readonly #bloom = new UnrealBloomPass(new THREE.Vector2(1, 1), 0.13, 0.25, 1.7);
  readonly #develop: FullScreenQuad;
  #pixelRatio = MOST_PIXEL_RATIO;
  #slowSeconds = 0;
  #quickSeconds = 0;
  /** Of quick frames before it sharpens. This grows each time that sharpening did not last. */
  #patience = 2;
  #hasSharpened = false;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.gl = new THREE.WebGLRenderer({ canvas, powerPreference: 'high-performance' });
    this.gl.shadowMap.enabled = true;
    this.scene.fog = new THREE.FogExp2(DUSK.haze, 1 / 170);
    const skylight = new THREE.HemisphereLight(DUSK.sky, DUSK.bounce, Math.PI);
    this.scene.add(this.#sun, this.#sun.target, skylight, createSky());
    const source = { value: this.#light.texture };
    this.#develop = new FullScreenQuad(
      new THREE.ShaderMaterial({
        glslVersion: THREE.GLSL3,
        vertexShader: screenShader,
        fragmentShader: developShader,
        // three's bloom is in the source already.
        uniforms: {
          u_source: source,
          u_bloom: source,
          u_bloom_strength: { value: 0 },
          u_exposure: { value: 1 },
        },
        toneMapped: false,
        depthTest: false,
      }),
    );
  }

  /** Trades sharpness for speed on a machine that cannot keep up, and back once it can. */
  pace(frameSeconds: number): void {
    this.#slowSeconds =
      frameSeconds > SLOW_FRAME ? this.#slowSeconds + Math.min(frameSeconds, 0.25) : 0;
    this.#quickSeconds =
      frameSeconds < QUICK_FRAME ? this.#quickSeconds + frameSeconds : this.#quickSeconds / 2;
    const isSlow = this.#slowSeconds >= 1;
    if (!isSlow && this.#quickSeconds < this.#patience) return;
    if (isSlow && this.#hasSharpened) this.#patience = Math.min(2 * this.#patience, 30);
    const ratio = THREE.MathUtils.clamp(
      this.#pixelRatio * (isSlow ? 0.8 : 1.25),
      LEAST_PIXEL_RATIO,
      MOST_PIXEL_RATIO,
    );
    this.#hasSharpened = ratio > this.#pixelRatio;
    this.#pixelRatio = ratio;
    this.#slowSeconds = this.#quickSeconds = 0;
  }

  draw(focus: THREE.Vector3): void {
    this.#fitCanvas();
    this.#aimSun(focus);
    const { gl: renderer } = this;
    renderer.setRenderTarget(this.#light);
    renderer.render(this.scene, this.camera);
    this.#bloom.render(renderer, this.#light, this.#light, 0, false);
    renderer.setRenderTarget(null);
    this.#develop.render(renderer);
  }

  #fitCanvas(): void {
    const { canvas, camera } = this;
    const width = Math.max(Math.round(canvas.clientWidth * this.#pixelRatio), 1);
    const height = Math.max(Math.round(canvas.clientHeight * this.#pixelRatio), 1);
    if (width === this.#light.width && height === this.#light.height) return;
    this.gl.setSize(width, height, false);
    this.#light.setSize(width, height);
    this.#bloom.setSize(width, height);
    camera.aspect = width / height;
    camera.fov = camera.aspect < 1 ? 72 : 52;
    camera.updateProjectionMatrix();
  }

  /** The map moves by whole texels, or shadows would shimmer. */
  #aimSun(focus: THREE.Vector3): void {
    const turn = new THREE.Matrix4().lookAt(
      DUSK.toSun,
      new THREE.Vector3(),
      THREE.Object3D.DEFAULT_UP,
    );
    const texel = (2 * SHADOW_REACH) / SHADOW_SIDE;
    const centre = this.#sun.target.position.copy(focus).applyMatrix4(turn.clone().transpose());
    centre.divideScalar(texel).round().multiplyScalar(texel).applyMatrix4(turn);
    this.#sun.position.copy(centre).addScaledVector(DUSK.toSun, 4 * SHADOW_REACH);
  }
}
