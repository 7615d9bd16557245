import { check } from './call.js';
import { GroundworkError, wrongKind } from './error.js';
import { reserve, scoped, view, wasm } from './memory.js';
import { uint32 } from './values.js';

/** A C object that belongs to another. */
export class Owned {
  constructor(
    readonly owner: Resource,
    readonly address: number,
  ) {}
}

/** Or one of its own, which `create` writes to `at`, and which needs `borrows` to stay alive. */
export type Origin = Owned | { create: (at: number) => number; borrows?: (Resource | null)[] };

/** Something that holds memory in the core until it is disposed. */
export abstract class Resource {
  /** @internal */
  abstract readonly cName: string;
  readonly #address: number;
  readonly #owner: Resource | undefined;
  readonly #borrowed = new Set<Resource>();
  #borrowers = 0;
  #disposed = false;

  protected constructor(origin: Origin) {
    if (origin instanceof Owned) {
      this.#owner = origin.owner;
      this.#address = origin.address;
      return;
    }
    this.#address = scoped(() => {
      const at = reserve(4);
      check(origin.create(at));
      return uint32.read(view(), at);
    });
    for (const other of origin.borrows ?? []) if (other) this.borrow(other);
  }

  /** @internal */
  get address(): number {
    if (this.disposed) throw new GroundworkError('stale', nameOf(this.cName), 'has been disposed');
    return this.#address;
  }

  get disposed(): boolean {
    return this.#owner?.disposed ?? this.#disposed;
  }

  /**
   * Ends its use. Any order will do, and so will a second call: the memory goes once all that was
   * made from it is disposed too. A world's space and systems go with the world, and ignore this.
   */
  dispose(): void {
    if (this.#owner || this.#disposed) return;
    this.#disposed = true;
    this.#destroyIfUnused();
  }

  /** @internal Keeps `other` alive for as long as this is. */
  protected borrow(other: Resource): void {
    const [borrower, lender] = [this.#owner ?? this, other.#owner ?? other];
    if (borrower.#borrowed.has(lender)) return;
    borrower.#borrowed.add(lender);
    lender.#borrowers++;
  }

  #destroyIfUnused(): void {
    if (!this.#disposed || this.#borrowers > 0) return;
    wasm[`${this.cName}_destroy` as 'gw_level_destroy'](this.#address);
    for (const lender of this.#borrowed) {
      lender.#borrowers--;
      lender.#destroyIfUnused();
    }
  }
}

const nameOf = (cName: string) => cName.slice('gw_'.length).replace('_', ' ');

export function addressOf(resource: unknown, cName: string, field: string): number {
  if (resource instanceof Resource && resource.cName === cName) return resource.address;
  throw wrongKind(field, resource, `a ${nameOf(cName)} of Groundwork's`);
}

export const addressOrNull = (resource: unknown, cName: string, field: string): number =>
  resource === null ? 0 : addressOf(resource, cName, field);
