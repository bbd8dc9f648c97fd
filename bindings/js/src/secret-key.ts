import type { Algorithm, SchemeName } from "./algorithm.js";
import type { Bytes } from "./core.js";
import * as file from "./key-file.js";
import { type Handle, Resource, checkMaker, inner } from "./resource.js";

/** Gives the secret as a key file holds it, which the caller wipes. */
export const fileBytes = Symbol("fileBytes");

export interface SecretState {
  readonly algorithm: Algorithm;
  readonly handle: Handle;
  readonly purpose: file.Purpose;
}

/** What the secret keys for signing and for agreement share. The secret stays in WebAssembly. */
export abstract class AnySecretKey extends Resource {
  readonly scheme: SchemeName;
  readonly #state: SecretState;

  constructor(maker: typeof inner, state: SecretState) {
    checkMaker(maker);
    super();
    this.scheme = state.algorithm.name;
    this.#state = state;
  }

  /** The 32 secret bytes, which the caller should wipe. */
  abstract toBytes(): Bytes;

  /** The contents of a `.key` file. A string cannot be wiped. */
  toText(options?: file.PassphraseOptions): string {
    return file.writeSecret({ ...this.#state, bytes: this[fileBytes]() }, options);
  }

  override free(): void {
    this.#state.handle.free();
  }

  /** @internal */
  [fileBytes](): Bytes {
    return this.toBytes();
  }

  /** @internal */
  [inner](): SecretState {
    return this.#state;
  }
}
