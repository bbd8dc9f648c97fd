// Verification, which is all that the verify-only builds have.

import { Algorithm, type HashName, type SchemeName, type VerifyOptions } from "./algorithm.js";
import * as check from "./check.js";
import { type Bytes, Core, type Source } from "./core.js";
import { type Handle, Resource, checkMaker, inner } from "./resource.js";

export interface VerifierState {
  readonly algorithm: Algorithm;
  readonly handle: Handle;
  readonly bytes: Bytes;
  /** What the names of its exports start with. */
  readonly prefix: "" | "prepared.";
}

export function decodeKey(algorithm: Algorithm, given: unknown): VerifierState {
  const bytes = new Uint8Array(check.bytes("key", given, check.KEY_LENGTH));
  return { algorithm, handle: algorithm.make("verifying_key", [bytes]), bytes, prefix: "" };
}

/** What a `VerifyingKey`, a `PreparedKey` and a key of a verify-only build can all do. */
export class Verifier extends Resource {
  readonly scheme: SchemeName;
  readonly #state: VerifierState;

  constructor(maker: typeof inner, state: VerifierState) {
    checkMaker(maker);
    super();
    this.scheme = state.algorithm.name;
    this.#state = state;
  }

  override get [Symbol.toStringTag](): string {
    return "Verifier";
  }

  /** Whether the signature is good. One of the wrong length is a `RangeError`. */
  verify(message: Uint8Array, signature: Uint8Array, options?: VerifyOptions): boolean {
    const { algorithm, handle, prefix } = this.#state;
    const operation = algorithm.form(`${prefix}verify`, check.options(options, "strict").strict);
    const args = [check.bytes("message", message), algorithm.signature(signature)];
    return algorithm.holds(operation, [handle.id, ...args]);
  }

  /** Whether the signature is one that `signPrehashed` made. Not for qDSA. */
  verifyPrehashed(hash: HashName, digest: Uint8Array, signature: Uint8Array): boolean {
    const { algorithm, handle, prefix } = this.#state;
    const args = [...algorithm.prehash(hash, digest), algorithm.signature(signature)];
    return algorithm.holds(`${prefix}verify_prehashed`, [handle.id, ...args]);
  }

  /** The key's 32 bytes. */
  toBytes(): Bytes {
    return this.#state.bytes.slice();
  }

  override free(): void {
    this.#state.handle.free();
  }

  /** @internal */
  [inner](): VerifierState {
    return this.#state;
  }
}

/** The makers of one scheme's keys of a class, as an object that `instanceof` understands. */
export function makers<T extends object>(
  scheme: SchemeName,
  type: abstract new (...args: never[]) => { scheme: SchemeName },
  methods: T,
): T {
  const value = (key: unknown): boolean => key instanceof type && key.scheme === scheme;
  return Object.freeze(Object.defineProperty(methods, Symbol.hasInstance, { value }));
}

/** What `curtsig/verify/SCHEME` has of a scheme. */
export interface VerifyOnlyScheme {
  readonly name: SchemeName;
  readonly signatureLength: number;
  readonly VerifyingKey: { fromBytes(bytes: Uint8Array): Verifier };
}

export function verifyOnly(name: SchemeName, source: Source): VerifyOnlyScheme {
  const algorithm = new Algorithm(new Core(source), name);
  return Object.freeze({
    name,
    signatureLength: algorithm.signatureLength,
    VerifyingKey: makers(name, Verifier, {
      fromBytes: (bytes: Uint8Array) => new Verifier(inner, decodeKey(algorithm, bytes)),
    }),
  });
}
