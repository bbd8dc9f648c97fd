import type { Algorithm, HashName, VerifyOptions } from "./algorithm.js";
import * as check from "./check.js";
import { type Argument, type Bytes, type Reply, decode, fillRandom, wiping } from "./core.js";
import { CurtsigError } from "./errors.js";
import { core } from "./full.js";
import * as file from "./key-file.js";
import { Handle, inner } from "./resource.js";
import { AnySecretKey } from "./secret-key.js";
import { type TokenOptions, tokenArguments } from "./tokens.js";
import { VerifyingKey } from "./verifying-key.js";

export interface HedgeOptions {
  /** Mixes fresh random bytes, or the given ones, into the nonce. Not for qDSA. */
  hedge?: boolean | Uint8Array | undefined;
}

export interface SignOptions extends HedgeOptions, VerifyOptions {}

/** The bytes to hedge with, in a copy that the caller wipes. */
function seed(algorithm: Algorithm, hedge: unknown = false): Bytes {
  if (hedge === false) return new Uint8Array();
  algorithm.requireGroup("hedged mode");
  if (hedge !== true) return new Uint8Array(check.bytes("hedge", hedge));
  const random = new Uint8Array(32);
  if (!fillRandom(random)) throw new CurtsigError("randomness", "there is no Web Crypto");
  return random;
}

export function makeSigningKey(
  algorithm: Algorithm,
  operation: string,
  args: readonly Argument[],
  purpose: file.Purpose = "sign",
): SigningKey {
  const handle = algorithm.makeSecret(operation, args);
  return new SigningKey(inner, { algorithm, handle, purpose });
}

/** A secret key that signs. Each scheme has its `SigningKey.generate` and `fromBytes`. */
export class SigningKey extends AnySecretKey {
  /** The same key as `curtsig-formats` holds it, from the first token on. */
  #forTokens: Handle | undefined;

  /** Reads a `.key` file of any scheme, or an X25519 key of OpenSSL or age. */
  static parse(
    contents: string | Uint8Array,
    options?: file.ParseOptions & file.PassphraseOptions,
  ): SigningKey {
    const { algorithm, purpose, bytes } = file.readSecret(contents, "sign", options);
    const operation = purpose === "x25519" ? "signing_key_from_x25519" : "signing_key";
    return wiping(bytes, () => makeSigningKey(algorithm, operation, [bytes], purpose));
  }

  verifyingKey(): VerifyingKey {
    const { algorithm, purpose } = this[inner]();
    const [id, bytes] = this.#call("verifying_key_of", []);
    const handle = new Handle(core, id);
    return new VerifyingKey(inner, { algorithm, handle, bytes, prefix: "" }, purpose);
  }

  /** The signature. Without `hedge`, the same message always gives the same one. */
  sign(message: Uint8Array, options?: SignOptions): Bytes {
    const { algorithm } = this[inner]();
    const { hedge, strict } = check.options(options, "hedge", "strict");
    const form = algorithm.form("sign", strict);
    const args = [check.bytes("message", message)];
    return wiping(seed(algorithm, hedge), (it) =>
      it.length > 0 ? this.#call("sign_hedged", [...args, it])[0] : this.#call(form, args)[0],
    );
  }

  /** Signs a digest, together with the name of the function that made it. Not for qDSA. */
  signPrehashed(hash: HashName, digest: Uint8Array, options?: HedgeOptions): Bytes {
    const { algorithm } = this[inner]();
    const args = algorithm.prehash(hash, digest);
    const hedge = seed(algorithm, check.options(options, "hedge").hedge);
    return wiping(hedge, () => this.#call("sign_prehashed", [...args, hedge])[0]);
  }

  /** What `sign` gives for each message. */
  signBatch(messages: Iterable<Uint8Array>, options?: VerifyOptions): Bytes[] {
    const form = this[inner]().algorithm.form(
      "sign_batch",
      check.options(options, "strict").strict,
    );
    return this.#call(form, check.each("messages", messages, check.bytes));
  }

  /** The payload and its signature in one string. Anyone can read the payload. */
  signToken(payload: Uint8Array, options?: TokenOptions): string {
    return this.#tokens([check.bytes("payload", payload)], options).join("");
  }

  /** What `signToken` gives for each payload. */
  signTokenBatch(payloads: Iterable<Uint8Array>, options?: TokenOptions): string[] {
    return this.#tokens(check.each("payloads", payloads, check.bytes), options);
  }

  override toBytes(): Bytes {
    return this.#call("signing_key_bytes", [])[0];
  }

  override free(): void {
    this.#forTokens?.free();
    super.free();
  }

  #call(operation: string, args: readonly Argument[]): Reply {
    const { algorithm, handle } = this[inner]();
    return algorithm.callWithSecret(operation, [handle.id, ...args]);
  }

  #tokens(payloads: readonly Uint8Array[], options: unknown): string[] {
    const args = [...tokenArguments(options), ...payloads];
    this.#forTokens ??= wiping(this.toBytes(), (bytes) => {
      const key = file.keyArguments({ ...this[inner](), bytes }, "secret");
      return new Handle(core, core.callWithSecret("token.signer", key)[0]);
    });
    return core.callWithSecret("token.sign", [this.#forTokens.id, ...args]).map(decode);
  }
}
