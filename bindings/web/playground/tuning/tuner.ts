import type { Value } from '../scene/params';
import { checkValue, type Tuning } from './tuning';

/** The tuning in force, and the way back through its changes. It fires "change" after each. */
export class Tuner extends EventTarget {
  #current: Tuning = {};
  /** What `undo` would go back to from a gesture that is not yet over. */
  #settled: Tuning = {};
  readonly #past: Tuning[] = [];
  #future: Tuning[] = [];

  /** `apply` may throw, to refuse a tuning. */
  constructor(private readonly apply: (tuning: Tuning) => void) {
    super();
  }

  get current(): Tuning {
    return this.#current;
  }

  get isSettled(): boolean {
    return this.#current === this.#settled;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Takes a tuning that is in force already, such as the address's at the start. */
  adopt(tuning: Tuning): void {
    this.#current = this.#settled = tuning;
  }

  /** Part of a gesture, such as a drag, which `settle` ends and one `undo` takes back. */
  preview(key: string, value: Value): void {
    checkValue(key, value);
    this.#show({ ...this.#current, [key]: value });
  }

  settle(): void {
    if (JSON.stringify(this.#current) !== JSON.stringify(this.#settled)) {
      this.#past.push(this.#settled);
      this.#future = [];
    }
    this.#settled = this.#current;
    this.dispatchEvent(new Event('change'));
  }

  replace(tuning: Tuning): void {
    this.#show(tuning);
    this.settle();
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  #travel(from: Tuning[], to: Tuning[]): void {
    const wanted = from.pop();
    if (!wanted) return;
    this.#show(wanted);
    to.push(this.#settled);
    this.#settled = wanted;
    this.dispatchEvent(new Event('change'));
  }

  #show(tuning: Tuning): void {
    try {
      this.apply(tuning);
    } catch (error) {
      this.apply(this.#current);
      throw error;
    }
    this.#current = tuning;
  }
}
