// Groundwork for three.js's WebGLRenderer.
export { BoltMesh, type BoltMeshOptions } from './bolts.js';
export type { Clock } from './effect.js';
export { FireMesh, type FireMeshOptions } from './fire.js';
export { GrassMesh, type GrassMeshOptions } from './grass.js';
export { HoleMesh } from './holes.js';
export { levelFromObject, trianglesOf, type TriangleOptions } from './level.js';
export { HostedMaterial } from './material.js';
