// What the C declarations do not say, and a TypeScript user would expect. A function or struct that
// is not named here is bound by the conventions of base.h alone.

/** For each opaque struct, the prefixes that its methods drop from their names. */
export const CLASS_PREFIXES = {
  gw_level: ['level'],
  gw_navmesh: ['navmesh'],
  gw_space: ['space'],
  gw_world: ['world'],
  gw_fire_system: ['fire'],
  gw_lightning_system: ['lightning'],
  gw_jump_system: ['jump', 'character'],
  gw_hole_system: ['hole'],
  gw_grass_system: ['grass'],
};

/** Functions that src/ calls itself, besides those that make, return or destroy an object. */
export const BY_HAND = new Set([
  'gw_level_raycast_range',

  'gw_params_check',
  'gw_params_init',
  'gw_part_add',
]);

/** Functions that have nothing to add here. */
export const LEFT_OUT = new Set([
  'gw_grass_scatter', // gw_grass_scatter_masked with no options.
  'gw_jump_reason_name', // Enums are strings already.
  'gw_param_table_at', // `tables` has them all.
  'gw_result_name',
]);

/** Functions that take an object first and are still not its methods. */
export const FREE = new Set(['gw_bolt_shape', 'gw_bolt_mesh']);

export const RENAMED = {
  gw_grass_scatter_masked: 'scatter',
  gw_body_drops_contact: 'dropsContact',
  gw_fire_gather_lights: 'gatherFireLights',
  gw_arc_get_position: 'arcPosition',
  gw_grass_paint_sprite: 'paintGrassSprite',
  gw_ribbon_build: 'ribbonMesh',
  gw_ring_build: 'ringMesh',
};

/**
 * Arguments that may be left out, with what then stands for them; `undefined` for NULL. The key is
 * `function.argument`, or the argument alone for every function.
 */
export const OPTIONAL = {
  alpha: '1',
  area_mask: '0xffffffff',
  bolt_params: 'undefined',
  first: '0',
  range: 'undefined',
  space: 'undefined',
  time: '0',
  view: 'undefined',
  'gw_body_drops_contact.other': '0',
  'gw_character_add.facing': '{ x: 0, y: 0, z: 1 }',
  'gw_fire_forecast_path.radius': '0',
  'gw_fire_forecast_path.seconds': '0',
  'gw_fire_forecast_point.radius': '0',
  'gw_fire_forecast_point.seconds': '0',
  'gw_grass_clear.pose': 'undefined',
  'gw_grass_regrow.pose': 'undefined',
  'gw_grass_sample_at.radius': '0',
  'gw_grass_scatter_masked.mask': 'undefined',
  'gw_grass_scatter_masked.mask_width': '0',
  'gw_grass_scatter_masked.materials': 'undefined',
  'gw_lightning_set_ends.from': 'undefined',
  'gw_lightning_set_ends.to': 'undefined',
  'gw_ring_build.position': '{ x: 0, y: 0, z: 0 }',
  'gw_ring_build.scale': '1',
};

/** Functions whose `capacity` is the caller's choice, and what the argument is called. */
export const CHOSEN_CAPACITY = { gw_fire_gather_lights: 'maxLights' };

/** Fields that may be left out, with what then stands for them. */
export const OPTIONAL_FIELDS = {
  gw_pose: { rotation: '[0, 0, 0, 1]' },
  gw_fire_impact: { normal: '[0, 0, 0]', direction: '[0, 0, 0]' },
  gw_bolt_end: { position: '[0, 0, 0]', target: '0' },
  gw_grass_view: { view_projection: 'new Float32Array(16)', detail: '0' },
};

/** The field which, when 0, makes the whole struct `null`. */
export const PRESENCE = { gw_hit: 'hit', gw_nav_point: 'found' };

/** Words that are booleans, by the name of the argument or field. */
export const FLAGS = new Set(['airborne', 'drop', 'flying', 'held', 'planned', 'wake']);

/** Arguments that hold an enum. A field says so in its comment: "A gw_body_phase." */
export const ENUM_ARGUMENTS = { reason: 'gw_jump_reason' };

/** Buffers that come as a PackedArray, ready for the GPU, and not as an array of objects. */
export const PACKED = new Set([
  'gw_bolt_point',
  'gw_debug_line',
  'gw_flame',
  'gw_hole_cutout',
  'gw_ribbon_vertex',
  'gw_ring_vertex',
  'gw_shaft_vertex',
  'gw_tuft',
  'corners',
  'positions',
]);

/** For each event, the fields of gw_event that it uses, as `field` or `field:name` or `field:name:enum`. */
export const EVENT_FIELDS = {
  GW_EVENT_FULL: 'index:capacity:gw_capacity subject:dropped',
  GW_EVENT_DAMAGE: 'source subject:target index:cause:gw_cause amount position',
  GW_EVENT_FLAME_LIT: 'source:fire index:flame position vector:normal duration',
  GW_EVENT_FLAME_OUT: 'source:fire index:flame position',
  GW_EVENT_BOTTLE_BREAK: 'source:fire position vector:normal',
  GW_EVENT_BOLT: 'source:bolt position:from vector:to',
  GW_EVENT_CHAIN_HIT: 'source:chain subject:target index:hop position',
  GW_EVENT_JUMP:
    'source:character index:stage position:from vector:to duration subject:outcome:gw_jump_outcome',
  GW_EVENT_LAND: 'source:character position amount:speed',
  GW_EVENT_JUMP_REFUSED: 'source:character index:reason:gw_jump_reason position',
  GW_EVENT_JUMP_REPLANNED:
    'source:character index:reason:gw_jump_reason position:from vector:to duration',
  GW_EVENT_FALL: 'source:character position:from vector:to duration',
  GW_EVENT_SWALLOW: 'source:hole subject:body amount:radius position',
  GW_EVENT_SWALLOW_HOLE: 'source:hole subject:swallowed amount:radius position',
};
