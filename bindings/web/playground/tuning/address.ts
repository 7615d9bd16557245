// The scene and the tuning in the page's address, as in #scene=town&fire.rings=9&rules.wind=2,0,0.
import type { Value } from '../scene/params';
import { checkValue, PARAMETERS, type Tuning } from './tuning';

/** The project's scenes that the page offers, by their files' names. */
export const SCENES: Record<string, string> = {
  demo: 'Ruin',
  town: 'Hole match',
  farm: 'Farm fire',
  chase: 'Chase',
  causeway: 'Causeway',
};

export interface Address {
  scene: string;
  tuning: Tuning;
}

export const DEFAULT_ADDRESS: Address = { scene: 'demo', tuning: {} };

function valueOf(key: string, text: string): Value {
  const kind = PARAMETERS.get(key)?.row.kind;
  const number = (word: string) => (word.trim() ? Number(word) : NaN);
  if (kind === 'enum') return text;
  if (kind === 'flag') return text === 'true' || text === 'false' ? text === 'true' : text;
  return kind === 'vec3' || kind === 'color' ? text.split(',').map(number) : number(text);
}

/** Throws if any part of it is damaged. */
export function readAddress(hash: string): Address {
  const { scene = DEFAULT_ADDRESS.scene, ...texts } = Object.fromEntries(
    new URLSearchParams(hash.slice(1)),
  );
  if (!Object.hasOwn(SCENES, scene)) throw new Error(`there is no scene "${scene}"`);
  const entries = Object.entries(texts).map(([key, text]) => [key, valueOf(key, text)] as const);
  for (const [key, value] of entries) checkValue(key, value);
  return { scene, tuning: Object.fromEntries(entries) };
}

export function writeAddress({ scene, tuning }: Address): void {
  const entries = Object.entries({
    ...(scene === DEFAULT_ADDRESS.scene ? {} : { scene }),
    ...tuning,
  });
  const hash = entries.map(([key, value]) => `${key}=${String(value).replace('+', '')}`).join('&');
  history.replaceState(null, '', location.pathname + location.search + (hash && `#${hash}`));
}
