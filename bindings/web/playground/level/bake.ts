// The page's side of bake.worker.ts.
import type { BakeOptions } from 'groundwork-mechanics/recast';
import { FileFault, type Placement, type Point } from './survey';

export interface BakeRequest {
  corners: Float32Array;
  /** Undefined when the navmesh is given, and only a placement is wanted. */
  options?: BakeOptions | undefined;
  /** The middle of the action. Undefined for a bare level, on which it is found. */
  focus?: Point | undefined;
  /** Only this part is baked. */
  box?: readonly [Point, Point] | undefined;
}

export interface BakeAnswer {
  progress?: string;
  fault?: string;
  placement?: Placement;
  navmesh?: { corners: Float32Array; areas: Uint8Array };
}

export interface Task {
  signal: AbortSignal;
  progress: (step: string) => void;
}

export async function bakeAside(
  request: BakeRequest,
  { signal, progress }: Task,
): Promise<BakeAnswer> {
  signal.throwIfAborted();
  const worker = new Worker(new URL('./bake.worker.ts', import.meta.url), { type: 'module' });
  try {
    return await new Promise<BakeAnswer>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(new Error('another file was opened')));
      worker.onerror = () => reject(new FileFault('is too large for this browser to bake'));
      worker.onmessage = ({ data }: MessageEvent<BakeAnswer>) => {
        if (data.progress) progress(data.progress);
        else if (data.fault) reject(new FileFault(data.fault));
        else resolve(data);
      };
      worker.postMessage(request);
    });
  } finally {
    worker.terminate();
  }
}
