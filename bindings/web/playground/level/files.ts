// Where the files that a scene or a level names come from. The page fetches nothing but its own.
import { FileFault } from './survey';

const MAX_FILE_MEGABYTES = 256;

/** What a scene writes before the path of one of the project's own files. */
export const BUILTIN = 'builtin:';

const SHIPPED = new Map(
  Object.entries(
    import.meta.glob<string>('../../../../scenes/**/*.{json,obj,mtl}', {
      query: '?url',
      import: 'default',
      eager: true,
    }),
  ).map(([path, url]) => [path.split('/scenes/')[1], url]),
);

export const baseName = (path: string): string =>
  path.slice(path.search(/[^/\\]*$/)).replace(BUILTIN, '');

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** A browser gives dropped files without their folders, so they go by their last name alone. */
export class Files {
  constructor(readonly dropped: readonly File[] = []) {}

  /** The path by which the program finds the same file. Undefined when the page has no such file. */
  find(path: string, namedIn = ''): string | undefined {
    const dropped =
      path.startsWith(BUILTIN) || namedIn.startsWith(BUILTIN) ? undefined : this.#dropped(path);
    if (dropped) return path;
    const folder = namedIn.replace(BUILTIN, '').replace(/[^/]*$/, '');
    const shipped = path.startsWith(BUILTIN) ? path.slice(BUILTIN.length) : folder + path;
    return SHIPPED.has(shipped) ? BUILTIN + shipped : undefined;
  }

  async read(path: string, namedIn = ''): Promise<Uint8Array<ArrayBuffer> | undefined> {
    const found = this.find(path, namedIn);
    const url = found?.startsWith(BUILTIN) && SHIPPED.get(found.slice(BUILTIN.length));
    const file = url ? await (await fetch(url)).blob() : found && this.#dropped(found);
    if (!file) return undefined;
    if (file.size > MAX_FILE_MEGABYTES * 2 ** 20)
      throw new FileFault(`is larger than the page’s limit of ${MAX_FILE_MEGABYTES} MB`);
    return new Uint8Array(await file.arrayBuffer());
  }

  #dropped(path: string): File | undefined {
    const named = (wanted: string) => this.dropped.find(({ name }) => name === baseName(wanted));
    return named(path) ?? named(decoded(path));
  }
}
