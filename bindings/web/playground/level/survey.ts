// The program's own checks of a level, through native/survey.c.
import moduleUrl from '../../../../build/web/survey.wasm?url';

export type Point = [number, number, number];

export interface Doubts {
  /** Each reads on from the file's name, and is empty when there is no doubt. */
  unit: string;
  axis: string;
  guesses: { reason: string; scale: number; size: number }[];
}

/** In the order of `enum anchor` in sandbox/preview/placement.h. */
const ANCHORS = [
  'fire',
  'start',
  'bend',
  'takeOff',
  'apex',
  'landing',
  'firstDummy',
  'secondDummy',
  'hole',
  'crates',
] as const;

export interface Placement {
  scale: number;
  bodyScale: number;
  sunBearing: number;
  eye: Point;
  target: Point;
  anchors: Record<(typeof ANCHORS)[number], Point>;
}

/** A scene's keys for `enum gw_mesh_role`, after solid. */
export const ROLES = ['ignore', 'collision_only', 'visible_only', 'navmesh_only'] as const;
export type Role = (typeof ROLES)[number];

/** What is wrong with a file, in words that read on from its name. */
export class FileFault extends Error {}

type Call = (...values: number[]) => number;
type Exports = { memory: WebAssembly.Memory } & Record<
  | '_initialize'
  | 'allocate'
  | 'check_file'
  | 'file_parts'
  | 'check_extension'
  | 'pattern_matches'
  | 'meaning_of'
  | 'doubt'
  | 'set_level'
  | 'place'
  | 'crop',
  Call
>;

let compiled: Promise<WebAssembly.Module> | undefined;

/** One instance of the module. It frees nothing, so make one for each task and then drop it. */
export class Survey {
  readonly #texts = new Map<string, number>();

  private constructor(private readonly c: Exports) {
    c._initialize();
  }

  static async create(): Promise<Survey> {
    compiled ??= fetch(moduleUrl).then(async (file) =>
      WebAssembly.compile(await file.arrayBuffer()),
    );
    // The C library's formatter brings in calls for files, which are never made.
    const unused = () => 0;
    const system = { fd_close: unused, fd_seek: unused, fd_write: unused };
    const { exports } = await WebAssembly.instantiate(await compiled, {
      wasi_snapshot_preview1: system,
    });
    return new Survey(exports as Exports);
  }

  /** Refuses a bad file. Gives a normalised OBJ file's text or a glTF file's, and a GLB's binary. */
  checkFile(name: string, bytes: Uint8Array): { text: string; binary: Uint8Array<ArrayBuffer> } {
    this.#refuse(this.c.check_file(this.#text(name), this.#put(bytes), bytes.length));
    const parts = this.c.file_parts(Number(/\.glb$/i.test(name)));
    return {
      text: new TextDecoder().decode(this.#bytesAt(parts)),
      binary: this.#bytesAt(parts + 8),
    };
  }

  checkExtension(name: string): void {
    this.#refuse(this.c.check_extension(this.#text(name)));
  }

  matches(pattern: string, name: string): boolean {
    return this.c.pattern_matches(this.#text(pattern), this.#text(name)) !== 0;
  }

  /** What a name suggests, such as a trigger, and the role that suits it. */
  meaningOf(name: string): { what: string; role: Role } | undefined {
    const meaning = this.#json<{ what: string; role: number }>(this.c.meaning_of(this.#text(name)));
    return meaning && { what: meaning.what, role: ROLES[meaning.role - 1] ?? 'ignore' };
  }

  doubt(corners: Float32Array, scale: number, up: 'y' | 'z'): Doubts {
    const indices = new Uint32Array(corners.length / 3).map((_, i) => i);
    const answer = this.c.doubt(
      this.#put(corners),
      this.#put(indices),
      corners.length / 9,
      scale,
      Number(up === 'z'),
    );
    return JSON.parse(this.#stringAt(answer)) as Doubts;
  }

  /** `place` and `crop` are about this level. */
  setLevel(corners: Float32Array): void {
    this.#refuse(this.c.set_level(this.#put(corners), corners.length / 9));
  }

  place(largestScale: number): Placement | undefined {
    const found = this.#json<Omit<Placement, 'anchors'> & { anchors: Point[] }>(
      this.c.place(largestScale),
    );
    const anchors = Object.fromEntries(ANCHORS.map((name, i) => [name, found?.anchors[i]]));
    return found && { ...found, anchors: anchors as Placement['anchors'] };
  }

  crop(min: Point, max: Point): Float32Array {
    return new Float32Array(
      this.#bytesAt(this.c.crop(this.#put(new Float32Array([...min, ...max])))).buffer,
    );
  }

  #put({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const at = this.c.allocate(byteLength) >>> 0;
    if (!at) throw new FileFault('is too large for this browser’s memory');
    new Uint8Array(this.c.memory.buffer).set(new Uint8Array(buffer, byteOffset, byteLength), at);
    return at;
  }

  #text(text: string): number {
    const at = this.#texts.get(text) ?? this.#put(new TextEncoder().encode(text));
    this.#texts.set(text, at);
    return at;
  }

  /** A copy of the bytes that a gw_bytes describes. */
  #bytesAt(address: number): Uint8Array<ArrayBuffer> {
    const [at = 0, size = 0] = new Uint32Array(this.c.memory.buffer, address, 2);
    return new Uint8Array(this.c.memory.buffer, at, size).slice();
  }

  #stringAt(address: number): string {
    const rest = new Uint8Array(this.c.memory.buffer, address);
    return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
  }

  #json<Answer>(address: number): Answer | undefined {
    return address ? (JSON.parse(this.#stringAt(address)) as Answer) : undefined;
  }

  #refuse(cause: number): void {
    if (cause) throw new FileFault(this.#stringAt(cause));
  }
}
