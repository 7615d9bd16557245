// Unity's shaders as HLSL. glslang compiles them, and what it accepts but Microsoft's FXC does not
// is checked here by hand.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { readApi } from '../../../scripts/api/model.mjs';
import { INCLUDES, PROGRAMS, translateInclude, translateProgram } from '../tools/shaders.mjs';

const folder = mkdtempSync(join(tmpdir(), 'groundwork-'));
after(() => rmSync(folder, { recursive: true }));
cpSync(new URL('../package/Shaders', import.meta.url), folder, { recursive: true });
cpSync(new URL('UnityCG.cginc', import.meta.url), join(folder, 'UnityCG.cginc'));
mkdirSync(join(folder, 'Resources/Groundwork'), { recursive: true });

const includes = Object.fromEntries(
  Object.entries(INCLUDES).map(([name, include]) => [name, translateInclude(name, include)]),
);
for (const [name, text] of Object.entries(includes))
  writeFileSync(join(folder, `${name}.hlsl`), text);

const api = readApi();
const shaders = [
  ['Ground', readFileSync(join(folder, 'Ground.shader'), 'utf8')],
  ...Object.keys(PROGRAMS).map((name) => [
    `Resources/Groundwork/${name}`,
    translateProgram(name, api),
  ]),
];

/** `path` is from the folder of shaders, so that includes resolve as they do in the package. */
function compile(path, hlsl, stage, entry) {
  const file = join(folder, `${path}.${stage}.hlsl`);
  writeFileSync(file, hlsl);
  const options = ['--quiet', '-D', '-V', '-S', stage, '-e', entry, '-o', `${file}.spv`];
  const { status, stdout } = spawnSync('glslangValidator', [...options, file], {
    encoding: 'utf8',
  });
  assert.equal(status, 0, stdout);
}

/** The arguments of the call whose opening bracket is just before `start`. */
function argumentsAt(hlsl, start) {
  const found = [''];
  for (let i = start, depth = 0; depth > 0 || hlsl[i] !== ')'; i++) {
    depth += Number(hlsl[i] === '(') - Number(hlsl[i] === ')');
    if (depth === 0 && hlsl[i] === ',') found.push('');
    else found[found.length - 1] += hlsl[i];
  }
  return found.map((argument) => argument.trim());
}

/** The expressions that are passed as `out` or `inout`: FXC's error X3025. */
function unassignable(hlsl) {
  return [...hlsl.matchAll(/^ *\w+ (\w+)\((.*\b(?:in)?out .*)\)$/gm)].flatMap(([, name, list]) => {
    const written = list.split(',').map((parameter) => /\b(in)?out /.test(parameter));
    return [...hlsl.matchAll(new RegExp(`\\b${name}\\((?!.*\\b(?:in)?out )`, 'g'))].flatMap(
      (call) =>
        argumentsAt(hlsl, call.index + call[0].length).filter(
          (argument, i) => written[i] && !/^[a-z_][\w.[\]]*$/i.test(argument),
        ),
    );
  });
}

for (const [path, shader] of shaders) {
  test(`each pass of ${path} compiles`, () => {
    const [, shared] = /CGINCLUDE([^]*?)ENDCG/.exec(shader);
    const entries = [...shader.matchAll(/#pragma (vert|frag)\w+ (\w+)/g)];
    assert.ok(entries.length >= 2);
    for (const [, stage, entry] of new Map(entries.map((each) => [each[0], each])).values()) {
      assert.match(shared, new RegExp(`\\w ${entry}\\(`));
      compile(path, shared, stage, entry);
    }
    const host = readFileSync(join(folder, 'Host.hlsl'), 'utf8');
    assert.deepEqual(unassignable(host + Object.values(includes).join('') + shared), []);
  });
}

test('an expression that is passed as inout is found', () => {
  const hlsl =
    'float3 lip(float3 at, inout float3 color)\n{\n}\nlip(f(a, b), c * d); lip(a + b, c);';
  assert.deepEqual(unassignable(hlsl), ['c * d']);
});

test('an include file whose GLSL assigns to a parameter is refused', () => {
  const glsl = 'vec3 gw_dim(vec3 color) { color *= 0.5; return color; }';
  const include = { file: 'dim.glsl', glsl, caller: 'gw_dim(u_camera)', nodes: () => '' };
  assert.throws(() => translateInclude('Dim', include), /gw_dim .* inout/);
});

test('whatever writes depth has the two passes that URP draws first', () => {
  const opaque = shaders.filter(([, shader]) => !shader.includes('ZWrite Off'));
  assert.equal(opaque.length, 4);
  for (const [, shader] of opaque) {
    assert.match(shader, /"LightMode" = "DepthOnly"/);
    assert.match(shader, /"LightMode" = "DepthNormals"/);
  }
});

test('the functions for Shader Graph compile with no more than a camera declared', () => {
  for (const type of ['float', 'half']) {
    const graph = `float3 _WorldSpaceCameraPos;
      #include "Holes.hlsl"
      #include "Burn.hlsl"
      float4 main(float3 at : TEXCOORD0) : SV_Target
      {
          ${type}3 ground, glow, prop, burnt, embers;
          ${type} alpha, shown;
          GroundworkGround_${type}(at, 0.5 * at, ground, glow, alpha);
          GroundworkProp_${type}(at, 0.5 * at, prop);
          GroundworkStoreys_${type}(at, at.y < 0.0, shown);
          GroundworkBurn_${type}(at, 0.5 * at, 0.1 * at, 2.0, burnt, embers);
          return float4(ground + glow + prop + burnt + embers, alpha * shown);
      }`;
    compile('Graph', graph, 'frag', 'main');
  }
});
