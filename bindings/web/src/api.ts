// All that the entry points share.
export * from './generated/functions.js';
export { tables } from './generated/tables.js';
export * from './generated/types.js';
export { Level, type LevelTriangles } from './level.js';
export { Navmesh, type NavmeshTriangles } from './navmesh.js';
export type { Points } from './runtime/call.js';
export { GroundworkError } from './runtime/error.js';
export type { WasmSource } from './runtime/load.js';
export { PackedArray } from './runtime/packed.js';
export { resolveParams, type ParamRow, type ParamTable } from './runtime/params.js';
export type { Color, ColorLike, Quat, QuatLike, Vec3, Vec3Like } from './runtime/values.js';
export { Space } from './space.js';
export { FireSystem, GrassSystem, HoleSystem, JumpSystem, LightningSystem } from './systems.js';
export { World, type WorldOptions } from './world.js';
