// The model of the core's API together with the adapters'.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readApi } from './model.mjs';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

// Only the names matter, and ODE's own headers do not compile for every target of the layouts.
const ODE_NAMES = `typedef struct dxWorld *dWorldID;
typedef struct dxBody *dBodyID;
typedef struct dContactGeom dContactGeom;
`;

export function readWholeApi() {
  const merged = mkdtempSync(join(tmpdir(), 'groundwork-api-'));
  try {
    const adapters = readdirSync(join(ROOT, 'adapters')).map((name) => join('adapters', name));
    for (const folder of ['.', ...adapters]) {
      cpSync(join(ROOT, folder, 'include'), merged, { recursive: true });
    }
    mkdirSync(join(merged, 'ode'));
    writeFileSync(join(merged, 'ode/ode.h'), ODE_NAMES);
    return readApi(merged);
  } finally {
    rmSync(merged, { recursive: true });
  }
}
