import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const PACKAGE = fileURLToPath(new URL('..', import.meta.url));
export const REPOSITORY = join(PACKAGE, '..', '..');
export const GENERATED = join(PACKAGE, 'src', 'generated');
export const DIST = join(PACKAGE, 'dist');
/** Object files, the built playground and the tests' screenshots. */
export const BUILD = join(REPOSITORY, 'build', 'web');
