import * as check from "./check.js";
import type { Argument, Core, Reply } from "./core.js";
import { CurtsigError } from "./errors.js";
import { Handle } from "./resource.js";

export type SchemeName =
  "gls254" | "jq255e" | "jq255s" | "do255e" | "do255s" | "qdsa25519" | "qdsa-kummer";

const HASH_NAMES = [
  "sha224",
  "sha256",
  "sha384",
  "sha512",
  "sha512224",
  "sha512256",
  "sha3224",
  "sha3256",
  "sha3384",
  "sha3512",
  "blake2s",
  "blake2b",
  "blake3",
] as const;

const MAX_DIGEST_LENGTH = 64;

/** The function that made a digest. */
export type HashName = (typeof HASH_NAMES)[number];

export interface VerifyOptions {
  /** Of a qDSA signature's two forms, only the strict one. The other schemes have only one. */
  strict?: boolean | undefined;
}

/** One scheme's exports of a module. */
export class Algorithm {
  readonly core: Core;
  readonly name: SchemeName;
  readonly signatureLength: number;

  constructor(core: Core, name: SchemeName) {
    this.core = core;
    this.name = name;
    this.signatureLength = name === "gls254" || name.startsWith("jq255") ? 48 : 64;
  }

  get isQdsa(): boolean {
    return this.name.startsWith("qdsa");
  }

  call(operation: string, args: readonly Argument[]): Reply {
    return this.core.call(`${this.name}.${operation}`, args);
  }

  callWithSecret(operation: string, args: readonly Argument[]): Reply {
    return this.core.callWithSecret(`${this.name}.${operation}`, args);
  }

  holds(operation: string, args: readonly Argument[]): boolean {
    return this.call(operation, args)[0][0] === 1;
  }

  make(operation: string, args: readonly Argument[]): Handle {
    return new Handle(this.core, this.call(operation, args)[0]);
  }

  makeSecret(operation: string, args: readonly Argument[]): Handle {
    return new Handle(this.core, this.callWithSecret(operation, args)[0]);
  }

  /** The name of the plain or the strict form of an operation. */
  form(operation: string, strict: unknown): string {
    return check.flag("strict", strict) && this.isQdsa ? `${operation}_strict` : operation;
  }

  requireGroup(feature: string): void {
    if (this.isQdsa) throw new CurtsigError("unsupported", `${this.name} has no ${feature}`);
  }

  prehash(hash: unknown, digest: unknown): Argument[] {
    this.requireGroup("pre-hashed mode");
    const name = check.oneOf("hash", hash, HASH_NAMES);
    return [name, check.atMost("digest", check.bytes("digest", digest), MAX_DIGEST_LENGTH)];
  }

  signature(signature: unknown): Uint8Array {
    return check.bytes("signature", signature, this.signatureLength);
  }

  /** A key of another scheme is of the wrong type. */
  requireSame(name: string, other: Algorithm): void {
    if (other !== this) {
      throw new TypeError(`${name} must be a key of ${this.name}, not of ${other.name}`);
    }
  }
}
