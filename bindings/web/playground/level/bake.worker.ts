// The slow part of opening a level, off the page's thread: the preview's place, and the navmesh.
import { init, Level, type Navmesh } from 'groundwork-mechanics';
import { bakeNavmesh, type BakeOptions } from 'groundwork-mechanics/recast';
import { bodyParams } from '../scene/starter';
import type { BakeAnswer, BakeRequest } from './bake';
import { Survey, type Point } from './survey';

/** As in sandbox/level/navmesh.c: how far from the action a vast level is baked, in metres. */
const WALKED_REACH = 80;

async function bake(
  { corners, box }: BakeRequest,
  survey: Survey,
  focus: Point,
  options: BakeOptions,
): Promise<Navmesh> {
  postMessage({ progress: 'Baking the navmesh' } satisfies BakeAnswer);
  const whole = new Level({ positions: corners });
  const { min, max } = whole.getInfo().bounds;
  const reach = WALKED_REACH * Math.min((options.agentRadius ?? 1) / 0.3, 1);
  const about = (sign: number) => focus.map((value) => Math.round(value) + sign * reach) as Point;
  const kept =
    box ??
    ((max.x - min.x) * (max.z - min.z) > 8 * reach ** 2
      ? ([about(-1), about(1)] as const)
      : undefined);
  const cropped = kept && survey.crop(...kept);
  if (cropped?.length === 0) throw new Error('has no triangle in the part that is to be baked');
  return bakeNavmesh(cropped ? new Level({ positions: cropped }) : whole, options);
}

function answerWith(navmesh: Navmesh): { corners: Float32Array; areas: Uint8Array } {
  const triangles = navmesh.getTriangles();
  return {
    corners: new Float32Array(
      triangles.flatMap(({ a, b, c }) => [a, b, c].flatMap(({ x, y, z }) => [x, y, z])),
    ),
    areas: new Uint8Array(triangles.map(({ area }) => area)),
  };
}

/** As the program does, it halves the preview until its character has somewhere to stand. */
async function placeAndBake(request: BakeRequest, survey: Survey): Promise<BakeAnswer> {
  postMessage({ progress: 'Finding open floor' } satisfies BakeAnswer);
  for (let placement = survey.place(1); placement; placement = survey.place(placement.scale / 2)) {
    if (!request.options) return { placement };
    const { radius, height, step_height } = bodyParams(placement.bodyScale);
    const options = {
      agentRadius: radius,
      agentHeight: Math.max(height, 0.1),
      stepHeight: step_height,
    };
    const navmesh = await bake(request, survey, placement.anchors.start, options).catch(
      () => undefined,
    );
    if (navmesh?.nearest(placement.anchors.start, 2 * height))
      return { placement, navmesh: answerWith(navmesh) };
  }
  return { fault: 'has no floor with room to show the mechanics on' };
}

async function answer(request: BakeRequest): Promise<BakeAnswer> {
  const [survey] = await Promise.all([Survey.create(), init()]);
  survey.setLevel(request.corners);
  if (!request.focus) return placeAndBake(request, survey);
  return { navmesh: answerWith(await bake(request, survey, request.focus, request.options ?? {})) };
}

addEventListener('message', ({ data }: MessageEvent<BakeRequest>) => {
  answer(data).then(postMessage, (error: unknown) =>
    postMessage({
      fault: `has no navmesh: ${error instanceof Error ? error.message : String(error)}`,
    } satisfies BakeAnswer),
  );
});
