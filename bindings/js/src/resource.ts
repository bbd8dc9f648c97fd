/// <reference lib="esnext.disposable" preserve="true" />

import type { Bytes, Core } from "./core.js";

/** Opens the package's classes to each other, and to nobody else. */
export const inner = Symbol("inner");

export function checkMaker(maker: unknown): void {
  if (maker !== inner) throw new TypeError("keys come from generate, fromBytes or parse, not new");
}

const forgotten = new FinalizationRegistry((release: () => void) => {
  release();
});

/** Apart from `Handle`, so that the closure does not keep one alive. */
const releaser = (core: Core, id: Bytes) => (): void => {
  core.callWithSecret("object.free", [id]);
};

/** An object in WebAssembly's memory. */
export class Handle {
  readonly #id: Bytes;
  #release: (() => void) | undefined;

  constructor(core: Core, id: Bytes) {
    this.#id = id;
    this.#release = releaser(core, id);
    forgotten.register(this, this.#release, this);
  }

  get id(): Bytes {
    if (!this.#release) throw new TypeError("this object has been freed");
    return this.#id;
  }

  free(): void {
    forgotten.unregister(this);
    this.#release?.();
    this.#release = undefined;
  }
}

export abstract class Resource {
  /** Wipes and releases this object now, and not when it is collected. Twice is harmless. */
  abstract free(): void;

  /** Frees, for `using`. */
  declare [Symbol.dispose]: () => void;
}

// In an engine that lacks the symbol, compilers of `using` look for the registered one.
const dispose = (Symbol as { dispose?: symbol }).dispose ?? Symbol.for("Symbol.dispose");
Object.defineProperty(Resource.prototype, dispose, {
  configurable: true,
  writable: true,
  value(this: Resource): void {
    this.free();
  },
});
