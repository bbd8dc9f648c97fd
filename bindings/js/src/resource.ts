/// <reference lib="esnext.disposable" preserve="true" />

import type { Bytes, Core } from "./core.js";

/** Opens the package's classes to each other, and to nobody else. */
export const inner = Symbol("inner");

export function checkMaker(maker: unknown): void {
  if (maker !== inner) throw new TypeError("keys come from generate, fromBytes or parse, not new");
}

// A Cloudflare Worker has no registry if its compatibility date is before 2025-05-05.
const forgotten =
  typeof FinalizationRegistry === "undefined"
    ? undefined
    : new FinalizationRegistry((release: () => void) => {
        release();
      });

/** Apart from `Handle`, so that the closure does not keep one alive. */
const releaser = (core: Core, id: Bytes) => (): void => {
  core.callWithSecret("object.free", [id]);
};

/** An object in WebAssembly's memory. */
export class Handle {
  readonly #id: Bytes;
  readonly #release: () => void;
  #isFreed = false;
  #holders = 1;

  constructor(core: Core, id: Bytes) {
    this.#id = id;
    this.#release = releaser(core, id);
    forgotten?.register(this, this.#release, this);
  }

  get id(): Bytes {
    if (this.#isFreed) throw new TypeError("this object has been freed");
    return this.#id;
  }

  /** The id, which names this object until `letGo`, even if it is freed before. */
  hold(): Bytes {
    const { id } = this;
    this.#holders++;
    return id;
  }

  letGo(): void {
    if (--this.#holders > 0) return;
    forgotten?.unregister(this);
    this.#release();
  }

  free(): void {
    if (this.#isFreed) return;
    this.#isFreed = true;
    this.letGo();
  }
}

export abstract class Resource {
  /** Vue leaves an object with a tag as it is. Its proxy would lack the private fields. */
  abstract readonly [Symbol.toStringTag]: string;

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
