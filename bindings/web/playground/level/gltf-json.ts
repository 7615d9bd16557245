// Checks a glTF file's JSON, and cuts it down to what a level needs before three.js is given it.
import { MAX_TRIANGLES } from 'groundwork-mechanics';
import type { Files } from './files';
import { missingTexture } from './model';
import { FileFault, type Survey } from './survey';

interface TextureUse {
  index: number;
}

interface Material {
  name?: unknown;
  alphaMode?: string;
  alphaCutoff?: number;
  pbrMetallicRoughness?: { baseColorFactor?: number[]; baseColorTexture?: TextureUse };
  extensions?: {
    KHR_materials_pbrSpecularGlossiness?: { diffuseFactor?: number[]; diffuseTexture?: TextureUse };
  };
}

type Attributes = Record<string, number>;

/** The keys that are looked at here. */
export interface Gltf {
  asset?: { version?: string | number };
  extensionsRequired?: string[];
  scene?: number;
  scenes?: { nodes?: number[]; name?: unknown }[];
  nodes?: {
    name?: string;
    children?: number[];
    mesh?: number;
    camera?: number;
    extras?: object;
    extensions?: object;
  }[];
  meshes?: {
    name?: string;
    extras?: object;
    primitives?: {
      attributes: Attributes;
      targets?: Attributes[];
      extensions?: { KHR_draco_mesh_compression?: { attributes: Attributes } };
    }[];
  }[];
  accessors?: { count: number }[];
  buffers?: {
    uri?: string;
    byteLength: number;
    extensions?: { EXT_meshopt_compression?: object };
  }[];
  materials?: Material[];
  textures?: {
    source?: number;
    extensions?: { EXT_texture_webp?: { source: number }; KHR_texture_basisu?: object };
  }[];
  images?: { uri?: string; bufferView?: number }[];
  animations?: unknown;
  extensions?: unknown;
}

export function parseGltf(text: string, survey: Survey): Gltf {
  let gltf: Gltf | null;
  try {
    gltf = JSON.parse(text.replace(/\0+$/, '')) as Gltf | null;
  } catch {
    const isCut = /^\s*\{/.test(text) && text.split('{').length > text.split('}').length;
    throw new FileFault(
      isCut ? 'is truncated: its JSON does not end' : 'is damaged: it is not valid JSON',
    );
  }
  for (const name of gltf?.extensionsRequired ?? []) survey.checkExtension(name);
  if (gltf?.accessors?.some(({ count }) => count > 3 * MAX_TRIANGLES))
    throw new FileFault(`has more than the limit of ${MAX_TRIANGLES} triangles`);
  if (gltf?.asset?.version === undefined)
    throw new FileFault('is not glTF: it has no asset.version');
  if (String(gltf.asset.version).startsWith('1'))
    throw new FileFault('is glTF 1, which only the groundwork program reads: export it as glTF 2');
  return gltf;
}

/** Checks the scene's nodes, and notes names where three.js will not reword them. */
export function prepareNodes(gltf: Gltf): void {
  const entry = <Item>(list: Item[] | undefined, index: number, kind: string): Item => {
    const item = list?.[index];
    if (!item) throw new FileFault(`is damaged: it names ${kind} ${index}, which it does not have`);
    return item;
  };
  const visit = (index: number, ancestors: number[]) => {
    if (ancestors.includes(index)) throw new FileFault('is damaged: a node is its own ancestor');
    const node = entry(gltf.nodes, index, 'node');
    node.extras = { nodeName: node.name ?? '' };
    delete node.camera;
    delete (node.extensions as { KHR_lights_punctual?: object } | undefined)?.KHR_lights_punctual;
    if (node.mesh !== undefined) prepareMesh(entry(gltf.meshes, node.mesh, 'mesh'));
    for (const child of node.children ?? []) visit(child, [...ancestors, index]);
  };
  if (!gltf.scenes?.length) throw new FileFault('has no triangles');
  const { nodes = [] } = entry(gltf.scenes, gltf.scene ?? 0, 'scene');
  for (const node of nodes) visit(node, []);
  Object.assign(gltf, { scene: 0, scenes: [{ nodes }], animations: [], extensions: {} });
}

function prepareMesh(mesh: NonNullable<Gltf['meshes']>[number]): void {
  const keep = (attributes: Attributes, wanted: RegExp) =>
    Object.fromEntries(Object.entries(attributes).filter(([name]) => wanted.test(name)));
  mesh.extras = { meshName: mesh.name ?? '' };
  mesh.primitives = Array.isArray(mesh.primitives) ? mesh.primitives : [];
  for (const primitive of mesh.primitives) {
    for (const owner of [primitive, primitive.extensions?.KHR_draco_mesh_compression])
      if (owner)
        owner.attributes = keep(
          owner.attributes,
          /^(POSITION|TEXCOORD_|COLOR_0|JOINTS_0|WEIGHTS_0)/,
        );
    primitive.targets &&= primitive.targets.map((target) => keep(target, /^POSITION/));
  }
}

/** Gives each buffer and picture an address within the page, by `serve`. Returns the warnings. */
export async function prepareFiles(
  gltf: Gltf,
  { path, files, binary }: { path: string; files: Files; binary: Uint8Array<ArrayBuffer> },
  serve: (bytes: Uint8Array<ArrayBuffer>) => string,
): Promise<string[]> {
  for (const [index, buffer] of (gltf.buffers ?? []).entries()) {
    const { uri, byteLength, extensions } = buffer;
    if (uri?.startsWith('data:')) continue;
    const isFallback = extensions?.EXT_meshopt_compression ?? (index > 0 && !uri);
    const bytes = isFallback ? new Uint8Array() : uri ? await files.read(uri, path) : binary;
    if (!bytes) throw new FileFault(`needs the file ${uri}: drop both together`);
    if (!isFallback && bytes.length < byteLength)
      throw new FileFault(
        `is truncated: ${uri ?? 'its binary chunk'} has ${bytes.length} of its ${byteLength} bytes`,
      );
    buffer.uri = serve(bytes);
  }
  const warnings = new Set<string>();
  const isUsable = async (use: TextureUse | undefined): Promise<boolean> => {
    const texture = use && gltf.textures?.[use.index];
    if (!texture) return false;
    const source = texture.source ?? texture.extensions?.EXT_texture_webp?.source ?? -1;
    const image = gltf.images?.[source];
    if (!image) {
      const format = texture.extensions?.KHR_texture_basisu ? 'KTX2' : 'an unknown format';
      warnings.add(`has textures in ${format}, and is drawn without them`);
      return false;
    }
    Object.assign(texture, { source, extensions: {} });
    if (image.uri === undefined || /^(data|blob):/.test(image.uri)) return true;
    const bytes = await files.read(image.uri, path);
    if (bytes) image.uri = serve(bytes);
    else warnings.add(missingTexture(image.uri));
    return Boolean(bytes);
  };
  for (const material of gltf.materials ?? []) {
    const { name, alphaMode, alphaCutoff, pbrMetallicRoughness: metal, extensions } = material;
    const gloss = extensions?.KHR_materials_pbrSpecularGlossiness;
    const texture = gloss ? gloss.diffuseTexture : metal?.baseColorTexture;
    const plain = {
      baseColorFactor: gloss ? gloss.diffuseFactor : metal?.baseColorFactor,
      baseColorTexture: (await isUsable(texture)) ? texture : undefined,
    };
    for (const key of Object.keys(material)) delete material[key as keyof Material];
    const mode = alphaMode === 'BLEND' ? 'MASK' : alphaMode;
    Object.assign(material, { name, alphaMode: mode, alphaCutoff, pbrMetallicRoughness: plain });
  }
  return [...warnings];
}
