import type * as RAPIER from '@dimforge/rapier3d-compat';

/** What is used of a Rapier module: of any build or copy, so long as it made the world. */
export type RapierModule = Pick<
  typeof RAPIER,
  | 'ActiveHooks'
  | 'CoefficientCombineRule'
  | 'ColliderDesc'
  | 'EventQueue'
  | 'RigidBodyDesc'
  | 'ShapeType'
  | 'SolverFlags'
>;
