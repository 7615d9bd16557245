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
export type Origin =
  Owned | { create: (at: number) => number; borrows?: (Resource | null | undefined)[] };

/** Something that holds memory in the core until it is disposed. */
export abstract class Resource {
  /** @internal */
  abstract readonly cName: string;
  readonly #address: number;
  readonly #owner: Resource | undefined;
  /** What the core reads on its behalf, by the name of the loan. */
  readonly #borrowed = new Map<string, Resource>();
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
    origin.borrows?.forEach((other, i) => this.#lend(other, `argument ${i}`));
  }

  /** @internal */
  get address(): number {
    if (this.disposed) throw new GroundworkError('stale', nameOf(this.cName), 'has been disposed');
    if (this.#address === 0)
      throw new GroundworkError('notFound', 'systems', `leaves out the ${nameOf(this.cName)}`);
    return this.#address;
  }

  /** @internal Its address for as long as another borrows it, though it may be disposed. */
  get lentAddress(): number | undefined {
    return this.#borrowers > 0 ? this.#address : undefined;
  }

  /** Whether it is a system that its world's `systems` leaves out. */
  get isLeftOut(): boolean {
    return this.#address === 0;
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

  /** @internal Keeps `other` in memory until `endLoan`. */
  protected borrow(other: Resource | undefined): void {
    if (other) this.#lend(other, this.#loanName(other));
  }

  /** @internal As `borrow`, on behalf of the space that this system was made on. */
  protected lendToSpace(other: Resource): void {
    const space = this.#owner ?? (this.#borrowed.get('argument 0') as Resource);
    space.#lend(other, this.#loanName(other, 'gw_space'));
  }

  /** @internal */
  protected endLoan(lender: Resource): void {
    (this.#owner ?? this).#giveBack(this.#loanName(lender));
  }

  /** A world's space and systems each have loans of their own. */
  #loanName(lender: Resource, borrower = this.cName): string {
    return `${borrower} ${lender.#address}`;
  }

  #lend(other: Resource | null | undefined, name: string): void {
    if (!other) return;
    const [borrower, lender] = [this.#owner ?? this, other.#owner ?? other];
    lender.#borrowers++;
    borrower.#giveBack(name);
    borrower.#borrowed.set(name, lender);
  }

  #giveBack(name: string): void {
    const lender = this.#borrowed.get(name);
    if (!lender) return;
    this.#borrowed.delete(name);
    lender.#borrowers--;
    lender.#destroyIfUnused();
  }

  #destroyIfUnused(): void {
    if (!this.#disposed || this.#borrowers > 0) return;
    wasm[`${this.cName}_destroy` as 'gw_level_destroy'](this.#address);
    for (const name of this.#borrowed.keys()) this.#giveBack(name);
  }
}

const nameOf = (cName: string) => cName.slice('gw_'.length).replace('_', ' ');

export function addressOf(resource: unknown, cName: string, field: string): number {
  if (resource instanceof Resource && resource.cName === cName) return resource.address;
  throw wrongKind(field, resource, `a ${nameOf(cName)} of Groundwork's`);
}

/** For a call that ends a loan, which may come after `dispose`. */
export function addressOfLent(resource: unknown, cName: string, field: string): number {
  const isOfKind = resource instanceof Resource && resource.cName === cName;
  return (isOfKind && resource.lentAddress) || addressOf(resource, cName, field);
}

export const addressOrNull = (resource: unknown, cName: string, field: string): number =>
  resource === null ? 0 : addressOf(resource, cName, field);
