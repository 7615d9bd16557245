import type { ResultCode } from '../generated/types.js';

/** Why a call was refused. The call changed nothing. */
export class GroundworkError extends Error {
  override readonly name = 'GroundworkError';

  constructor(
    readonly code: ResultCode,
    /** The argument or option at fault, such as `"flameRadius"`. The message starts with it. */
    readonly field: string,
    problem: string,
  ) {
    super(`${field} ${problem}`);
  }
}

function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (Array.isArray(value)) return `an array of ${value.length}`;
  if (typeof value === 'function') return 'a function';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

/** The error for a value of the wrong kind, which the core would never get to see. */
export function wrongKind(field: string, value: unknown, wanted: string): GroundworkError {
  return new GroundworkError('invalid', field, `is ${show(value)}; it must be ${wanted}`);
}

export function camelCase(name: string): string {
  return name.replace(/_(\w)/g, (_, letter: string) => letter.toUpperCase());
}
