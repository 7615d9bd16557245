// What the C declarations and their comments do not say, for every binding. Whatever is not named
// here is bound by the conventions of base.h and the phrases that values.mjs and calls.mjs read.
// An argument is named as `function.argument`, or alone for every function; a field likewise.

/** Functions with nothing to add: a binding's enums have names, and its parameters have defaults. */
export const LEFT_OUT = new Set(['gw_jump_reason_name', 'gw_result_name']);

/** Functions that each binding calls from its hand-written half. */
export const BY_HAND = new Set([
  'gw_level_raycast_range',
  'gw_param_table_at',
  'gw_params_check',
  'gw_params_init',
  'gw_space_set_jobs',
]);

/** Functions that take an object first and are still not its methods. */
export const FREE = new Set(['gw_bolt_shape', 'gw_bolt_mesh']);

/** Prefixes that an object's methods drop from their names, besides the object's own. */
export const OWN_PREFIXES = { gw_jump_system: ['character'] };

/** The words of a method's name, where moving its verb to the front does not give them. */
export const METHOD_WORDS = {
  gw_body_drops_contact: 'drops_contact',
  gw_jump_get_route: 'get_found_route',
};

/** Functions whose `capacity` is the caller's choice, and what that argument is called. */
export const CHOSEN_CAPACITY = { gw_fire_gather_lights: 'max_lights' };

/** Setters that start from the defaults, and not from what their getter gives. */
export const STARTS_AFRESH = new Set(['gw_world_set_fuel']);

/** Functions that only read the objects that they are given. Every other borrows them. */
export const BORROWS_NOTHING = new Set([
  'gw_grass_layout_create',
  'gw_grass_layout_create_for_part',
]);

/** Methods of a system whose objects are borrowed by the system's space. */
export const LENDS_TO_SPACE = new Set(['gw_body_add_hulls']);

/** Arguments that may be left out, with what then stands for them; `null` for NULL or none. */
export const OPTIONAL = {
  area_mask: 0xffffffff,
  ignore: null,
  view: null,
  within: null,
  'gw_bolt_mesh.space': null,
  'gw_bolt_shape.space': null,
  'gw_grass_clear.pose': null,
  'gw_grass_draw_vertices.range': null,
  'gw_grass_get_tufts.range': null,
  'gw_grass_layout_create.mask': null,
  'gw_grass_layout_create.mask_width': 0,
  'gw_grass_layout_create.materials': null,
  'gw_grass_layout_create_for_part.mask': null,
  'gw_grass_layout_create_for_part.mask_width': 0,
  'gw_grass_layout_create_for_part.materials': null,
  'gw_grass_regrow.pose': null,
  'gw_grass_sample_at.radius': 0,
  'gw_lightning_chain.first': 0,
  'gw_lightning_preview.first': 0,
  'gw_lightning_set_ends.from': null,
  'gw_lightning_set_ends.to': null,
  'gw_target_attach.takes_shape': 0,
  'gw_world_create.level': null,
  'gw_world_create.navmesh': null,
  'gw_world_extinguish.wet_seconds': 0,
  'gw_world_ignite.teams': 0xffffffff,
  'gw_world_load_game.region': null,
  'gw_world_save_game.region': null,
};

/**
 * More of them, for a language that names its arguments in an object. C# puts what may be left out
 * after its buffers, so there these would change the order of a released signature.
 */
export const OPTIONAL_IN_TYPESCRIPT = {
  alpha: 1,
  time: 0,
  'gw_body_drops_contact.other': 0,
  'gw_character_add.facing': { x: 0, y: 0, z: 1 },
  'gw_fire_forecast_path.radius': 0,
  'gw_fire_forecast_path.seconds': 0,
  'gw_fire_forecast_point.radius': 0,
  'gw_fire_forecast_point.seconds': 0,
  'gw_grass_scatter_masked.mask': null,
  'gw_grass_scatter_masked.mask_width': 0,
  'gw_grass_scatter_masked.materials': null,
  'gw_ring_build.position': { x: 0, y: 0, z: 0 },
  'gw_ring_build.scale': 1,
};

/** Fields that may be left out, and are then zero. A rotation is then the identity. */
export const OPTIONAL_FIELDS = {
  gw_bolt_end: 'position target',
  gw_fire_impact: 'normal direction',
  gw_grass_view: 'view_projection detail',
  gw_pose: 'rotation',
};

/** The field which, when 0, says that the struct holds no answer. */
export const PRESENCE = { gw_hit: 'hit', gw_nav_point: 'found' };

/** Words that are booleans, where no comment says so. */
export const FLAGS = new Set(['drop', 'found', 'held', 'hit', 'takes_shape']);

/** Words that hold an enum, where no comment says so. */
export const ENUMS = { 'gw_character_validate.reason': 'gw_jump_reason' };

/** Words whose bits are a set. So are those named `*_mask`. */
export const MASKS = new Set(['kinds', 'team', 'teams']);

/** Masks whose bits an enum names. */
export const BIT_SETS = { stops: 'gw_stops', systems: 'gw_system' };

/** Other words that are bits or handles of any kind, and not quantities. */
export const BIT_PATTERNS = new Set(
  'around cause_source color harm id look press random source subject'.split(' '),
);

/** Buffers that go to a GPU as they are, by the type of their items or by their own name. */
export const DRAW_DATA = new Set([
  'gw_bolt_point',
  'gw_debug_line',
  'gw_flame',
  'gw_hole_cutout',
  'gw_patch',
  'gw_ribbon_vertex',
  'gw_ring_vertex',
  'gw_shaft_vertex',
  'gw_smoke_puff',
  'gw_tuft',
  'corners',
  'positions',
]);

/**
 * For each event, the fields of gw_event that it uses, as `field`, `field:name` or
 * `field:name:type`. A name such as `fire` is that of a handle, and needs no type. Two fields,
 * as `kind+id:name`, make a gw_thing.
 */
export const EVENT_FIELDS = {
  GW_EVENT_FULL: 'index:capacity:gw_capacity subject:dropped',
  GW_EVENT_DAMAGE: 'source subject:target index:cause:gw_cause amount position',
  GW_EVENT_FLAME_LIT: 'source:fire index:flame position vector:normal duration',
  GW_EVENT_FLAME_OUT: 'source:fire index:flame position',
  GW_EVENT_BOTTLE_BREAK: 'source:fire position vector:normal index+subject:thing',
  GW_EVENT_FIZZLE: 'source:fire index:reason:gw_fizzle_reason position',
  GW_EVENT_IGNITED: 'source:fire index+subject:thing position duration',
  GW_EVENT_BURNT_OUT: 'index+subject:thing position',
  GW_EVENT_EXTINGUISHED: 'index+subject:thing source:by:gw_extinguisher position',
  GW_EVENT_BOLT: 'source:bolt position:from vector:to',
  GW_EVENT_CHAIN_HIT: 'source:chain subject:target index:hop position',
  GW_EVENT_CHAIN_MISSED: 'source:chain subject:target index:reason:gw_chain_miss position',
  GW_EVENT_CURRENT: 'source:chain position duration',
  GW_EVENT_JUMP:
    'source:character index:stage position:from vector:to duration amount:shortfall ' +
    'subject:outcome:gw_jump_outcome',
  GW_EVENT_LAND: 'source:character position amount:speed',
  GW_EVENT_JUMP_REFUSED: 'source:character index:reason:gw_jump_reason position',
  GW_EVENT_JUMP_REPLANNED:
    'source:character index:reason:gw_jump_reason position:from vector:to duration',
  GW_EVENT_FALL: 'source:character position:from vector:to duration',
  GW_EVENT_ARRIVED: 'source:character position vector:goal',
  GW_EVENT_NO_ROUTE: 'source:character position vector:goal',
  GW_EVENT_PART_BLOCKED: 'source:character subject:part position',
  GW_EVENT_SWALLOW: 'source:hole subject:body amount:radius position',
  GW_EVENT_SWALLOW_HOLE: 'source:hole subject:swallowed:gw_hole_id amount:radius position',
  GW_EVENT_SWALLOW_CHARACTER: 'source:hole subject:character amount:radius position',
  GW_EVENT_HOLE_OPENED: 'source:hole position duration:protection',
  GW_EVENT_HOLE_CLOSED: 'source:hole position',
};

/** The kind of handle in the `source` of a GW_EVENT_DAMAGE, by its cause. */
export const DAMAGE_SOURCES = {
  GW_CAUSE_FIRE: 'gw_fire_id',
  GW_CAUSE_LIGHTNING: 'gw_chain_id',
  GW_CAUSE_BURNING: 'gw_fire_id',
  GW_CAUSE_CURRENT: 'gw_chain_id',
};

/** What differs between the languages: mostly names that were released, or that would clash. */
export const TYPESCRIPT = {
  /** `scatter` is gw_grass_scatter_masked, `tables` has every table, and there are no threads. */
  leftOut: new Set(['gw_grass_scatter', 'gw_param_table_at', 'gw_space_set_jobs']),
  functions: {
    gw_arc_get_position: 'arcPosition',
    gw_body_phase_get_collisions: 'phaseCollisions',
    gw_fire_gather_lights: 'gatherFireLights',
    gw_fire_sort_flames: 'sortFlames',
    gw_grass_paint_sprite: 'paintGrassSprite',
    gw_grass_scatter_masked: 'scatter',
    gw_ribbon_build: 'ribbonMesh',
    gw_ring_build: 'ringMesh',
    gw_rule_params_preset: 'rulePreset',
  },
  /** Booleans that were released as numbers. */
  numbers: new Set(['gw_body_order.inside']),
  /** Objects whose constructors are in src/. */
  classesByHand: /^gw_(level|navmesh|space|world|\w+_system)$/,
};

export const CSHARP = {
  /** Types whose plain names UnityEngine has too, which would be ambiguous in every script. */
  types: {
    gw_event: 'GameEvent',
    gw_event_type: 'GameEventType',
    gw_pose: 'RigidPose',
    gw_ray: 'Segment',
    gw_result: 'ResultCode',
    gw_space: 'LevelSpace',
    gw_system: 'Systems',
  },
  /** The class and the name of a static method, where its prefix does not give them. */
  statics: { gw_body_phase_get_collisions: ['HoleSystem', 'PhaseCollisions'] },
  /** Structs that src/ wraps. */
  internal: new Set(['gw_allocator', 'gw_error', 'gw_jobs', 'gw_param_info', 'gw_param_table']),
  byHand: new Set(['gw_version']),
  /** Functions that cost nothing and take nothing. */
  properties: new Set(['gw_world_alpha', 'gw_world_tick']),
  /** Constants that are bits or handles. Every other whole number is an `int`. */
  unsigned: /^GW_(ALL|ANY)_/,
};
