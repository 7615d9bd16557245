// What the C declarations do not say, and a C# user would expect. Whatever is not named here is
// bound by the conventions of base.h alone.

/** Types whose plain names UnityEngine has too, which would make them ambiguous in every script. */
export const RENAMED_TYPES = {
  gw_event: 'GameEvent',
  gw_event_type: 'GameEventType',
  gw_pose: 'RigidPose',
  gw_ray: 'Segment',
  gw_space: 'LevelSpace',
  gw_result: 'ResultCode',
};

/** Structs that src/ wraps. */
export const INTERNAL = new Set(['gw_allocator', 'gw_error', 'gw_param_info', 'gw_param_table']);

/** The class of a function that takes no object first, or is no method of it, by its first word. */
export const HOMES = {
  arc: 'Arc',
  bolt: 'Bolt',
  fire: 'FireSystem',
  grass: 'GrassSystem',
  ribbon: 'Ribbon',
  ring: 'Ring',
};

/** Functions that src/ calls itself. */
export const BY_HAND = new Set([
  'gw_level_create',
  'gw_level_raycast_range',
  'gw_navmesh_create',
  'gw_param_table_at',
  'gw_params_check',
  'gw_version',
]);

/** Functions with nothing to add here: enums have names, and parameters start at their defaults. */
export const LEFT_OUT = new Set(['gw_jump_reason_name', 'gw_params_init', 'gw_result_name']);

export const RENAMED = { gw_body_drops_contact: 'DropsContact' };

/** Functions that cost nothing and take nothing. */
export const PROPERTIES = new Set(['gw_world_alpha', 'gw_world_tick']);

/** Functions whose `capacity` is the caller's choice, so that the buffer is never short. */
export const CHOSEN_CAPACITY = new Set(['gw_fire_gather_lights']);

/** Arguments that may be left out, besides parameters, as `function.argument` or for every function. */
export const OPTIONAL = {
  area_mask: 'Constants.AllAreas',
  first: 'default(TargetId)',
  range: 'null',
  view: 'null',
  'gw_bolt_mesh.space': 'null',
  'gw_bolt_shape.space': 'null',
  'gw_grass_clear.pose': 'null',
  'gw_grass_regrow.pose': 'null',
  'gw_grass_sample_at.radius': '0',
  'gw_lightning_set_ends.from': 'null',
  'gw_lightning_set_ends.to': 'null',
  'gw_world_create.navmesh': 'null',
};

/** Words that are booleans, by the name of the argument or field. */
export const FLAGS = new Set('airborne drop flying found held hit inside planned wake'.split(' '));

/** Words that are bits or handles, and so stay unsigned. Every other is an `int`. */
export const UNSIGNED = new Set(
  'area_mask color harm look press random size source subject'.split(' '),
);

/** Arguments that hold an enum. A field says so in its comment: "A gw_body_phase." */
export const ENUM_ARGUMENTS = { reason: 'gw_jump_reason' };
