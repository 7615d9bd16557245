import * as THREE from 'three';
import * as shaders from '../generated/shaders.js';
import type { Patch, SmokePuff } from '../generated/types.js';
import type { FireSystem } from '../systems.js';
import { EffectMesh, quads } from './effect.js';
import { BLENDED, DECAL, type FireMaterials } from './material.js';
import { Stream } from './stream.js';

/** The oil, water and char on surfaces, their steam, and clouds of smoke. */
export class PatchLayers extends THREE.Group {
  readonly #patches: Stream<Patch>;
  readonly #puffs: Stream<SmokePuff>;

  constructor(material: FireMaterials) {
    super();
    const { patchInstanceGlsl, patchVert, patchFrag, steamVert, cloudVert, smokeFrag } = shaders;
    const coat = material(patchInstanceGlsl + patchVert, patchFrag, DECAL);
    const vapour = material(patchInstanceGlsl + steamVert, smokeFrag, BLENDED);
    const layers = [
      new EffectMesh(quads(1), coat, 'patches'),
      new EffectMesh(quads(2), vapour, 'steam'),
    ];
    const clouds = new EffectMesh(quads(4), material(cloudVert, smokeFrag, BLENDED), 'clouds');
    this.#patches = new Stream<Patch>(
      layers.map((layer) => layer.geometry),
      {
        a_position_oil: ['position', 4],
        a_normal_wet: ['normal', 4],
        a_tangent_charred: ['tangent', 4],
        a_extent: ['extent', 4],
        a_glow_steam: ['glow', 2],
        a_random: ['random', 1, 'words'],
        a_spacing: ['spacing', 2],
        a_first_around: ['around', 4, 'words'],
        a_last_around: ['around', 4, 'words', 4],
      },
    );
    this.#puffs = new Stream<SmokePuff>([clouds.geometry], {
      a_position_radius: ['position', 4],
      a_age_remaining: ['age', 2],
      a_random: ['random', 1, 'words'],
    });
    this.add(...layers, clouds);
  }

  refresh(fire: FireSystem, alpha: number): void {
    fire.drawPatches(alpha, undefined, this.#patches.items);
    fire.drawSmoke(alpha, this.#puffs.items);
    this.#patches.upload();
    this.#puffs.upload();
  }
}
