// Adding Groundwork's GLSL to three's own materials.
import * as THREE from 'three';

export interface Injection {
  /** Tells it from other injections. */
  name: string;
  /** The name of a `vec3` that the vertex shader gives the fragment shader, and its value. */
  varying: [name: string, value: string];
  /** What the fragment shader needs declared. */
  declarations: string;
  /** Statements, each under the name of the chunk of three's that it goes before. */
  before: Record<string, string>;
  uniforms: Record<string, THREE.IUniform>;
}

export function meshesUnder(root: THREE.Object3D): THREE.Mesh[] {
  const meshes: THREE.Mesh[] = [];
  root.traverse((object) => object instanceof THREE.Mesh && meshes.push(object as THREE.Mesh));
  return meshes;
}

/** It leaves a ShaderMaterial alone. A later injection of one kind takes over the earlier's uniforms. */
export function inject(material: THREE.Material, injection: Injection): void {
  if (material instanceof THREE.ShaderMaterial) return;
  const compile = material.onBeforeCompile.bind(material);
  const key = material.customProgramCacheKey();
  material.onBeforeCompile = (shader, renderer) => {
    compile(shader, renderer);
    addCode(shader, injection);
    Object.assign(shader.uniforms, injection.uniforms);
  };
  material.customProgramCacheKey = () => `${key} groundwork ${injection.name}`;
  material.needsUpdate = true;
}

/** Unlike `clone`, it keeps what has been injected. */
function cloneInjected(material: THREE.Material): THREE.Material {
  const key = material.customProgramCacheKey();
  return Object.assign(material.clone(), {
    onBeforeCompile: material.onBeforeCompile.bind(material),
    customProgramCacheKey: () => key,
  });
}

/** Gives each mesh copies of its materials, and returns those. */
export function ownMaterialsUnder(root: THREE.Object3D): THREE.Material[] {
  return meshesUnder(root).flatMap((mesh) => {
    const { material } = mesh;
    mesh.material = Array.isArray(material) ? material.map(cloneInjected) : cloneInjected(material);
    return mesh.material;
  });
}

function addCode(
  shader: { vertexShader: string; fragmentShader: string },
  { varying: [name, value], declarations, before }: Injection,
): void {
  const varying = `varying vec3 ${name};\n`;
  if (shader.vertexShader.includes(varying)) return;
  const project = '#include <project_vertex>';
  shader.vertexShader =
    varying + shader.vertexShader.replace(project, `${project}\n${name} = ${value};`);
  shader.fragmentShader = Object.entries(before).reduce(
    (code, [chunk, statement]) => code.replace(`#include <${chunk}>`, `${statement}\n$&`),
    varying + declarations + shader.fragmentShader,
  );
}
