import * as THREE from 'three';
import { paintGrassSprite } from '../generated/functions.js';
import * as shaders from '../generated/shaders.js';
import { GRASS_LEVELS, type FieldId, type GrassViewLike, type Tuft } from '../generated/types.js';
import type { GrassSystem } from '../systems.js';
import { disposeMeshes, Effect, EffectMesh, quadGeometry, type Clock } from './effect.js';
import { DECAL, HostedMaterial } from './material.js';
import { Stream } from './stream.js';

export interface GrassMeshOptions {
  /** Scales how far blades keep their detail; less is faster. @defaultValue 1 */
  detail?: number;
  /**
   * Your own picture and normal map for the `sprite` style. The shader decodes them itself, so load
   * both with no colour space and with `flipY` off.
   */
  sprite?: { map: THREE.Texture; normalMap: THREE.Texture };
}

type Source = Clock & { grass: GrassSystem };

const SPRITE_SIDE = 128;

function paintedSprite(): NonNullable<GrassMeshOptions['sprite']> {
  const pixels = paintGrassSprite(SPRITE_SIDE);
  const texture = (half: Uint8Array) =>
    Object.assign(new THREE.DataTexture(half, SPRITE_SIDE, SPRITE_SIDE), {
      magFilter: THREE.LinearFilter,
      minFilter: THREE.LinearMipmapLinearFilter,
      generateMipmaps: true,
      needsUpdate: true,
    });
  const middle = pixels.length / 2;
  return { map: texture(pixels.subarray(0, middle)), normalMap: texture(pixels.subarray(middle)) };
}

/** One field in one style: a mesh for each level of detail, and the soot under each. */
class FieldMesh extends THREE.Group {
  readonly #uniform: THREE.IUniform = { value: null };
  readonly #levels: { tufts: Stream<Tuft>; soot: THREE.Mesh }[];

  constructor(
    private readonly source: Source,
    private readonly field: FieldId,
    /** What its meshes depend on. */
    readonly look: string,
    spriteUniforms: Record<string, THREE.IUniform> | undefined,
  ) {
    super();
    const material = (vertex: string, fragment: string, rest?: THREE.ShaderMaterialParameters) =>
      new HostedMaterial(source, {
        vertexShader: shaders.grassGlsl + vertex,
        fragmentShader: shaders.grassGlsl + fragment,
        uniforms: { u_grass: this.#uniform, ...spriteUniforms },
        ...rest,
      });
    const leaves = spriteUniforms
      ? material(shaders.grassSpriteVert, shaders.grassSpriteFrag)
      : material(shaders.grassBladeVert, shaders.grassBladeFrag);
    const ash = material(shaders.grassSootVert, shaders.grassSootFrag, DECAL);

    this.#levels = Array.from({ length: spriteUniforms ? 1 : GRASS_LEVELS }, (_, level) => {
      const { corners, indices } = source.grass.getMesh(field, level);
      const geometry = new THREE.InstancedBufferGeometry()
        .setAttribute('a_corner', new THREE.BufferAttribute(corners.floats, 3))
        .setIndex(new THREE.BufferAttribute(indices, 1));
      const soot = new EffectMesh(quadGeometry(), ash, 'decals');
      this.add(new EffectMesh(geometry, leaves), soot);
      const tufts = new Stream<Tuft>([geometry, soot.geometry], {
        a_root: ['root', 3],
        a_state: ['look', 3, 'words'],
      });
      return { tufts, soot };
    });
  }

  refresh(view: GrassViewLike): void {
    const { grass, alpha } = this.source;
    this.#uniform.value = grass.drawUniforms(this.field, view, alpha).values;
    this.#levels.forEach(({ tufts, soot }, level) => {
      const { words, stride, offsets } = grass.gather(this.field, level, view, tufts.items);
      tufts.upload();
      let harmed = offsets.harm;
      while (words[harmed] === 0) harmed += stride;
      soot.visible = harmed < words.length;
    });
  }
}

/** Draws every field of a world's grass, culled and thinned for the camera. */
export class GrassMesh extends Effect<Source> {
  /** As the option. */
  detail: number;
  readonly #fields = new Map<FieldId, FieldMesh>();
  readonly #givenSprite: GrassMeshOptions['sprite'];
  #paintedSprite: GrassMeshOptions['sprite'];

  constructor(world: Source, { detail = 1, sprite }: GrassMeshOptions = {}) {
    super(world);
    this.detail = detail;
    this.#givenSprite = sprite;
  }

  override dispose(): void {
    super.dispose();
    this.#paintedSprite?.map.dispose();
    this.#paintedSprite?.normalMap.dispose();
  }

  protected refresh(camera: THREE.Camera): void {
    const { grass } = this.source;
    const looks = new Map(
      grass.getFields().map((field) => {
        const { style, blades } = grass.getParams(field);
        return [field, style === 'sprite' ? style : `${blades} blades`];
      }),
    );
    for (const [field, mesh] of this.#fields) {
      if (mesh.look === looks.get(field)) continue;
      disposeMeshes(mesh.removeFromParent());
      this.#fields.delete(field);
    }
    const view = {
      viewProjection: camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse).elements,
      eye: new THREE.Vector3().setFromMatrixPosition(camera.matrixWorld),
      forward: new THREE.Vector3(0, 0, -1).transformDirection(camera.matrixWorld),
      detail: this.detail,
    };
    for (const [field, look] of looks)
      (this.#fields.get(field) ?? this.#addField(field, look)).refresh(view);
  }

  #addField(field: FieldId, look: string): FieldMesh {
    const sprite =
      look === 'sprite'
        ? (this.#givenSprite ?? (this.#paintedSprite ??= paintedSprite()))
        : undefined;
    const spriteUniforms = sprite && {
      u_sprite: { value: sprite.map },
      u_normal_map: { value: sprite.normalMap },
      u_sprite_has_color: { value: this.#givenSprite ? 1 : 0 },
    };
    const mesh = new FieldMesh(this.source, field, look, spriteUniforms);
    this.#fields.set(field, mesh);
    this.add(mesh);
    return mesh;
  }
}
