import type { Algorithm, VerifyOptions } from "./algorithm.js";
import * as check from "./check.js";
import type { Argument } from "./core.js";
import * as file from "./key-file.js";
import { inner } from "./resource.js";
import { Verifier, type VerifierState, decodeKey } from "./verifier.js";

/** An item of a prepared key's batch. */
export interface SignedMessage {
  readonly message: Uint8Array;
  readonly signature: Uint8Array;
}

/** An item of a batch under many keys. */
export interface BatchItem extends SignedMessage {
  readonly key: VerifyingKey;
}

/** A public key that verifies. Each scheme has its `VerifyingKey.fromBytes`. */
export class VerifyingKey extends Verifier {
  readonly #file: file.KeyFile;

  constructor(maker: typeof inner, state: VerifierState, purpose: file.Purpose) {
    super(maker, state);
    this.#file = { algorithm: state.algorithm, purpose, bytes: state.bytes };
  }

  /** Reads a `.pub` file of any scheme, or an X25519 key of OpenSSL or age. */
  static parse(contents: string | Uint8Array, options?: file.ParseOptions): VerifyingKey {
    const { algorithm, purpose, bytes } = file.readPublic(contents, "sign", options);
    return new VerifyingKey(inner, decodeKey(algorithm, bytes), purpose);
  }

  /** The short name that the command shows for this key pair. */
  get id(): string {
    return file.idOf(this.#file);
  }

  /** The contents of a `.pub` file. */
  toText(): string {
    return file.writePublic(this.#file);
  }

  equals(other: VerifyingKey): boolean {
    return other instanceof VerifyingKey && file.samePublic(this.#file, other.#file);
  }

  /** The same key with a table of up to 400 KB, for one that verifies often. */
  prepare(): PreparedKey {
    const { algorithm, handle, bytes } = this[inner]();
    const prepared = algorithm.make("prepare", [handle.id]);
    return new PreparedKey(inner, { algorithm, handle: prepared, bytes, prefix: "prepared." });
  }
}

/** What {@link VerifyingKey.prepare} gives. */
export class PreparedKey extends Verifier {
  /** A verdict for each item. A signature of the wrong length is just a bad one. */
  verifyBatch(items: Iterable<SignedMessage>, options?: VerifyOptions): boolean[] {
    const { algorithm, handle } = this[inner]();
    const rows = check.each("items", items, (name, item) => row(name, check.fields(name, item)));
    return verdicts(algorithm, "prepared.verify_batch", [handle.id], rows, options);
  }
}

export function verifyBatch(algorithm: Algorithm, items: unknown, options: unknown): boolean[] {
  const rows = check.each("items", items, (name, item) => {
    const fields = check.fields(name, item);
    const key = checkKey(`${name}.key`, fields.key)[inner]();
    algorithm.requireSame(`${name}.key`, key.algorithm);
    return { ...row(name, fields), key };
  });
  return verdicts(algorithm, "verify_batch", [], rows, options);
}

export function checkKey(name: string, key: unknown): VerifyingKey {
  if (!(key instanceof VerifyingKey)) throw check.wrongType(name, "a VerifyingKey", key);
  return key;
}

function row(name: string, { message, signature }: Record<string, unknown>): SignedMessage {
  return {
    message: check.bytes(`${name}.message`, message),
    signature: check.bytes(`${name}.signature`, signature),
  };
}

function verdicts(
  algorithm: Algorithm,
  operation: string,
  args: Argument[],
  rows: readonly (SignedMessage & { key?: VerifierState })[],
  options: unknown,
): boolean[] {
  const form = algorithm.form(operation, check.options(options, "strict").strict);
  const fits = ({ signature }: SignedMessage): boolean =>
    signature.length === algorithm.signatureLength;
  for (const { key, message, signature } of rows.filter(fits)) {
    if (key) args.push(key.handle.id);
    args.push(message, signature);
  }
  const [found] = algorithm.call(form, args);
  let next = 0;
  return rows.map((item) => fits(item) && found[next++] === 1);
}
