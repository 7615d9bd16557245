// Unity's shaders, from those in shaders/: GLSL to SPIR-V with glslang, and on to HLSL with
// SPIRV-Cross. What host.glsl provides is cut out, for Host.hlsl to take its place.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const OPAQUE = { queue: 'Geometry+10', state: ['Cull Off'], place: 'v_position_fs' };
const blended = (queue) => ({
  queue,
  state: ['Cull Off', 'ZWrite Off', 'Blend One OneMinusSrcAlpha'],
});

// Unity draws these with no mesh, so attributes are read from buffers: `stream` names the struct
// that holds them, and `by` its index. a_corner alone comes from a tuft's mesh.
const FIRE = {
  stream: 'gw_flame',
  by: 'gl_InstanceID',
  shared: ['hole.glsl', 'fire.glsl'],
  vertex: ['fire_instance.glsl'],
};
const PATCH = { ...FIRE, stream: 'gw_patch', vertex: ['patch_instance.glsl'] };
const GRASS = { stream: 'gw_tuft', by: 'gl_InstanceID', shared: ['grass.glsl'] };
const INDEXED = 'gw_indices.words[gl_VertexID]';

export const PROGRAMS = {
  Scorch: { file: 'scorch', ...FIRE, ...blended('Transparent-20') },
  Patch: { file: 'patch', ...PATCH, ...blended('Transparent-19') },
  Steam: { file: 'steam', fragment: 'smoke', ...PATCH, ...blended('Transparent+3') },
  Cloud: {
    file: 'cloud',
    fragment: 'smoke',
    ...FIRE,
    stream: 'gw_smoke_puff',
    vertex: [],
    ...blended('Transparent+5'),
  },
  Smoke: { file: 'smoke', ...FIRE, ...blended('Transparent') },
  Flame: { file: 'flame', ...FIRE, ...blended('Transparent+1') },
  Ember: { file: 'ember', ...FIRE, ...blended('Transparent+2') },
  Bolt: { file: 'bolt', stream: 'gw_ribbon_vertex', by: INDEXED, ...blended('Transparent+4') },
  // Unity's world is the mirror image of OpenGL's, so its clockwise fronts are the same faces.
  Shaft: {
    file: 'shaft',
    stream: 'gw_shaft_vertex',
    by: 'gl_VertexID',
    shared: ['hole.glsl'],
    ...OPAQUE,
    state: ['Cull Back'],
    place: 'v_from_eye_fs + u_camera',
  },
  GrassBlade: { file: 'grass_blade', ...GRASS, ...OPAQUE },
  GrassSprite: { file: 'grass_sprite', ...GRASS, ...OPAQUE },
  GrassSoot: { file: 'grass_soot', ...GRASS, ...blended('Transparent-21') },
};

const PRELUDE = `#version 450
#define GW_HOLES
#define texture(map, uv) texture(map, vec2((uv).x, 1.0 - (uv).y))
`;

const read = (name) => readFileSync(new URL(`../../../shaders/${name}`, import.meta.url), 'utf8');
const names = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);
const withoutFunction = (hlsl, name) =>
  hlsl.replace(new RegExp(`^\\w+ ${name}\\(.*\\)\\n\\{\\n[^]*?^\\}\\n`, 'm'), '');

function toHlsl(stage, glsl) {
  const folder = mkdtempSync(join(tmpdir(), 'groundwork-'));
  const spirv = join(folder, 'shader.spv');
  const options = ['--stdin', '-G', '-S', stage, '--auto-map-locations', '--auto-map-bindings'];
  try {
    const input = PRELUDE + read('host.glsl') + glsl;
    execFileSync('glslangValidator', [...options, '-o', spirv], { input, encoding: 'utf8' });
    const hlsl = execFileSync('spirv-cross', [spirv, '--hlsl', '--shader-model', '50']).toString();
    return names(read('host.glsl'), /^\w+ (gw_\w+)\(/gm)
      .reduce(withoutFunction, hlsl)
      .replace(/ : register\(\w+\)/g, '')
      .replace(/\b_(\w+)_sampler\b/g, 'sampler$1');
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Takes the uniforms out of some HLSL, and returns those that are not the host's with the rest. */
function splitUniforms(hlsl) {
  const pattern = /^uniform \w+ (\w+).*;/gm;
  const hosts = names(read('host.glsl'), pattern);
  const own = [...hlsl.matchAll(pattern)].filter(([, name]) => !hosts.includes(name));
  return { uniforms: own.map(([line]) => line), code: hlsl.replace(pattern, '') };
}

/**
 * Turns attributes into globals that main first reads from buffers. They are packed in order, unless
 * a comment says at which byte one lies.
 */
function pullAttributes(glsl, { stream, by }, api) {
  const stride = api.structs.find(({ name }) => name === stream).size.bits64 / 4;
  const loads = [];
  let used = 0;
  const body = glsl.replace(/^layout\(location = \d+\) in (\w+) (\w+);.*/gm, (line, type, name) => {
    used = (/At byte (\d+)/.exec(line)?.[1] ?? 4 * used) / 4;
    const width = Number(/\d/.exec(type) ?? 1);
    const start =
      name === 'a_corner'
        ? `gw_corners.words[3u * ${INDEXED}`
        : `gw_items.words[${stride}u * uint(${by}) + ${(used += width) - width}u`;
    const words = Array.from({ length: width }, (_, i) => `${start} + ${i}u]`);
    const values = type.startsWith('u') ? words : words.map((word) => `uintBitsToFloat(${word})`);
    loads.push(`${name} = ${type}(${values.join(', ')});`);
    return `${type} ${name};`;
  });
  if (used > stride) throw new Error(`the attributes are longer than a ${stream}`);
  const buffers = ['gw_items', 'gw_indices', 'gw_corners']
    .filter((name) => loads.join().includes(name))
    .map((name) => `layout(std430) readonly buffer ${name}_t { uint words[]; } ${name};\n`);
  return buffers.join('') + body.replace('void main()\n{', `$&\n${loads.join('\n')}`);
}

function locateVaryings(glsl, varyings) {
  return glsl.replace(/^(?:flat )?(?:in|out) \w+ (v_\w+);/gm, (line, name) => {
    return `layout(location = ${varyings.indexOf(name)}) ${line}`;
  });
}

/** Both stages go in one program, so each global name of a stage gets a suffix of its own. */
function suffixed(hlsl, suffix) {
  const globals = [
    ...names(hlsl, /^static (?:const )?\w+ (\w+)/gm),
    ...names(hlsl, /^struct (\w+)/gm),
    ...names(hlsl, /^\w+ (\w+)\(/gm),
  ];
  return hlsl.replace(new RegExp(`\\b(${globals.join('|')})\\b`, 'g'), `$1${suffix}`);
}

const tidy = (text) => text.replace(/\n{3,}/g, '\n\n');

const pass = (state, fragment, lightMode) => `Pass
{
${[...(lightMode ? [`Tags { "LightMode" = "${lightMode}" }`] : []), ...state].join('\n')}
CGPROGRAM
#pragma target 4.5
#pragma vertex main_vs
#pragma fragment ${fragment}
ENDCG
}`;

// URP draws these two before the opaque pass, for depth priming, its depth texture and ambient
// occlusion. Each runs the colour pass's own fragment shader, so that it discards the same pixels.
const depthPasses = (state) => [
  pass([...state, 'ColorMask R'], 'depth_fs', 'DepthOnly'),
  pass(state, 'normal_fs', 'DepthNormals'),
];

const depthFunctions = (place) => `float4 depth_fs(SPIRV_Cross_Input_fs input) : SV_Target
{
    main_fs(input);
    return host_depth(input.${place});
}

float4 normal_fs(SPIRV_Cross_Input_fs input) : SV_Target
{
    float4 normal = host_face_normal(input.${place});
    main_fs(input);
    return normal;
}`;

export function translateProgram(name, api) {
  const program = PROGRAMS[name];
  const { file, fragment = file, shared = [], vertex = [], queue, state, place } = program;
  const sources = [[...vertex, `${file}.vert`], [`${fragment}.frag`]].map((files) =>
    [...shared, ...files].map(read).join('\n'),
  );
  const varyings = names(sources[0], /^(?:flat )?out \w+ (v_\w+);/gm);
  const [vert, frag] = [
    toHlsl('vert', locateVaryings(pullAttributes(sources[0], program, api), varyings)),
    toHlsl('frag', locateVaryings(sources[1], varyings)),
  ].map(splitUniforms);
  // Direct3D joins the stages by the order of their varyings.
  const [written, taken] = [vert, frag].map(({ code }) => names(code, /(v_\w+ : TEXCOORD\d+)/g));
  if (`${written}` !== `${taken}`) throw new Error(`${file}'s stages differ: ${written}; ${taken}`);
  return tidy(`// Generated from shaders/${file}.vert and ${fragment}.frag.
Shader "Hidden/Groundwork/${name}"
{
CGINCLUDE
#include "../../Host.hlsl"

${[...new Set([...vert.uniforms, ...frag.uniforms])].join('\n')}

${suffixed(vert.code, '_vs')}
${suffixed(frag.code, '_fs')}
${place ? depthFunctions(place) : ''}
ENDCG
SubShader
{
Tags { "Queue" = "${queue}" "IgnoreProjector" = "True" }
${[pass(state, 'main_fs'), ...(place ? depthPasses(state) : [])].join('\n')}
}
}
`);
}

/**
 * The functions of some GLSL as an include file, followed by `nodes`, for Shader Graph. `caller` is
 * a fragment shader that calls each, since what is not called is not translated.
 */
export function translateInclude(name, { file, glsl = read(file), caller, nodes }) {
  const source = `${glsl}\nout vec3 color;\nvoid main() { color = ${caller}; }`;
  const { uniforms, code } = splitUniforms(toHlsl('frag', source));
  const functions = code.match(/^\w+ gw_\w+\(.*\)\n\{\n[^]*?^\}\n/gm).join('\n');
  // FXC refuses an expression as the argument for such a parameter, with error X3025.
  const [, assigner] = /^\w+ (\w+)\(.*\b(?:in)?out .*\)$/m.exec(functions) ?? [];
  if (assigner)
    throw new Error(`${assigner} in ${file} assigns to a parameter, which HLSL makes inout`);
  const guard = `GROUNDWORK_${name.toUpperCase()}_INCLUDED`;
  return `// Generated from shaders/${file}, which says how to use it. Include it after your pipeline's own.
#ifndef ${guard}
#define ${guard}

${uniforms.join('\n')}

${functions.replaceAll('u_camera', '_WorldSpaceCameraPos')}
// For a Custom Function node in Shader Graph, of either precision.
${['float', 'half'].map(nodes).join('\n')}
#endif
`;
}

export const INCLUDES = {
  Holes: {
    file: 'hole.glsl',
    caller:
      'gw_hole_cuts(u_camera) || gw_hole_hides(u_camera, true) ? gw_hole_lip(u_camera, u_camera) : vec3(gw_hole_light(u_camera))',
    nodes: (type) => `
void GroundworkGround_${type}(float3 Position, ${type}3 Color, out ${type}3 BaseColor, out ${type}3 Emission, out ${type} Alpha)
{
    Emission = gw_hole_lip(Position, float3(0.0, 0.0, 0.0));
    BaseColor = gw_hole_lip(Position, Color) - Emission;
    Alpha = gw_hole_cuts(Position) ? 0.0 : 1.0;
}

void GroundworkProp_${type}(float3 Position, ${type}3 Color, out ${type}3 BaseColor)
{
    BaseColor = Color * gw_hole_light(Position);
}

void GroundworkStoreys_${type}(float3 Position, bool InShaft, out ${type} Alpha)
{
    Alpha = gw_hole_hides(Position, InShaft) ? 0.0 : 1.0;
}`,
  },
  Burn: {
    file: 'burn.glsl',
    caller: 'gw_burn_albedo(u_camera, u_camera, u_camera) + gw_burn_glow(u_camera, u_camera, 0.0)',
    nodes: (type) => `
void GroundworkBurn_${type}(float3 Position, ${type}3 Color, ${type}3 Burn, float Time, out ${type}3 BaseColor, out ${type}3 Emission)
{
    BaseColor = gw_burn_albedo(Color, Position, Burn);
    Emission = gw_burn_glow(Position, Burn, Time);
}`,
  },
};
