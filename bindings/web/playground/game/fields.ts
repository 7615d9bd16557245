// Sows a scene's grass.
import { GrassLayout, tables, type FieldId } from 'groundwork-mechanics';
import * as THREE from 'three';
import { wholeOptionsOf } from '../scene/params';
import type { Game } from './game';
import { idOf, unless, vectorOf, type Thing } from './thing';

const MASK_SIDE = 64;

/** A ragged oval that fits the field's box. */
const OVAL = Uint8Array.from({ length: MASK_SIDE ** 2 }, (_, i) => {
  const [x, z] = [i % MASK_SIDE, Math.floor(i / MASK_SIDE)].map(
    (cell) => (2 * cell + 1) / MASK_SIDE - 1,
  ) as [number, number];
  const angle = Math.atan2(z, x);
  return Math.hypot(x, z) < 0.9 + 0.05 * (Math.sin(3 * angle) + Math.sin(7 * angle + 1)) ? 255 : 0;
});

/** The numbers of the materials that a field grows on, or undefined for all. */
function materialsOf({ arena, scene }: Game, { given }: Thing): number[] | undefined {
  const numberOf = (name: string) => arena.materials.indexOf(name) + 1;
  if (given.materials?.length) return given.materials.map(numberOf);
  const grassy = arena.materials.filter((name) => scene.materials?.[name]?.grass !== false);
  return grassy.length < arena.materials.length ? [0, ...grassy.map(numberOf)] : undefined;
}

function sow(game: Game, field: Thing): FieldId {
  const { grass } = game.world;
  const { min, max, on, round, params } = field.given;
  const options = {
    ...wholeOptionsOf(tables.grass, params),
    materials: materialsOf(game, field),
    ...(round ? { mask: OVAL, maskWidth: MASK_SIDE } : {}),
  };
  const owner = on === undefined ? undefined : game.named(on);
  const box =
    min && max
      ? new THREE.Box3(vectorOf(min), vectorOf(max))
      : new THREE.Box3().setFromArray(owner?.shape?.corners ?? []).expandByScalar(0.01);
  if (!owner?.shape?.level)
    return grass.scatter(box.translate(vectorOf(owner?.given.position)), options);
  const layout = GrassLayout.createForPart(owner.shape.level, { ...options, box });
  try {
    return grass.addToPart(idOf(owner), layout);
  } finally {
    layout.dispose();
  }
}

/** Some parameters lay a field out, and a change to one of those means sowing it again. */
export function growField(game: Game, field: Thing): void {
  const { grass } = game.world;
  const old = idOf<FieldId>(field);
  const retune = () => (
    grass.setParams(old, wholeOptionsOf(tables.grass, field.given.params)),
    true
  );
  if (old && unless('invalid', retune)) return;
  const sown = unless('notFound', () => sow(game, field));
  if (!sown) throw new Error(`${field.name}: no grass can grow there with these settings`);
  if (old) grass.remove(old);
  field.id = sown;
}
