/** A GLB of one list of triangles. `edit` may change its JSON. */
export function glbOf(positions, edit = () => {}) {
  const binary = Buffer.from(new Float32Array(positions).buffer);
  const extreme = (pick) =>
    [0, 1, 2].map((axis) => pick(...positions.filter((_, i) => i % 3 === axis)));
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [
      {
        bufferView: 0,
        componentType: 5126,
        type: 'VEC3',
        count: positions.length / 3,
        min: extreme(Math.min),
        max: extreme(Math.max),
      },
    ],
    bufferViews: [{ buffer: 0, byteLength: binary.length }],
    buffers: [{ byteLength: binary.length }],
  };
  edit(gltf);
  const text = JSON.stringify(gltf);
  const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
  const word = (value) => Buffer.from(new Uint32Array([value]).buffer);
  const chunks = Buffer.concat([
    word(json.length),
    Buffer.from('JSON'),
    json,
    word(binary.length),
    Buffer.from('BIN\0'),
    binary,
  ]);
  return Buffer.concat([Buffer.from('glTF'), word(2), word(12 + chunks.length), chunks]);
}
