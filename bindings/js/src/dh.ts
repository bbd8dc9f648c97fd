// Key agreement. Its keys are classes of their own, since a key should either sign or agree.

import type { SchemeName } from "./algorithm.js";
import { batch } from "./batch.js";
import * as check from "./check.js";
import { type Argument, type Bytes, type Reply, wiping } from "./core.js";
import { core } from "./full.js";
import * as file from "./key-file.js";
import { checkMaker, inner } from "./resource.js";
import { AnySecretKey } from "./secret-key.js";

/** A peer's key, which agreement checks. Each scheme has its `dh.PublicKey.fromBytes`. */
export class PublicKey {
  readonly scheme: SchemeName;
  readonly #file: file.KeyFile;

  constructor(maker: typeof inner, key: file.KeyFile) {
    checkMaker(maker);
    this.scheme = key.algorithm.name;
    this.#file = key;
  }

  /** Reads a `.pub` file of any scheme, or an X25519 key of OpenSSL or age. */
  static parse(contents: string | Uint8Array, options?: file.ParseOptions): PublicKey {
    return new PublicKey(inner, file.readPublic(contents, "agree", options));
  }

  /** As for a `Resource`. */
  get [Symbol.toStringTag](): "PublicKey" {
    return "PublicKey";
  }

  /** The short name that the command shows for this key pair. */
  get id(): string {
    return file.idOf(this.#file);
  }

  /** The key's 32 bytes. */
  toBytes(): Bytes {
    return this.#file.bytes.slice();
  }

  /** The contents of a `.pub` file. */
  toText(): string {
    return file.writePublic(this.#file);
  }

  equals(other: PublicKey): boolean {
    return other instanceof PublicKey && file.samePublic(this.#file, other.#file);
  }

  /** @internal */
  [inner](): file.KeyFile {
    return this.#file;
  }
}

/** A secret key that agrees. Each scheme has its `dh.SecretKey.generate` and `fromBytes`. */
export class SecretKey extends AnySecretKey {
  /** Reads a `.key` file of any scheme, or an X25519 key of OpenSSL or age. */
  static parse(
    contents: string | Uint8Array,
    options?: file.ParseOptions & file.PassphraseOptions,
  ): SecretKey {
    const { algorithm, purpose, bytes } = file.readSecret(contents, "agree", options);
    const handle = wiping(bytes, () => algorithm.makeSecret("secret_key", [bytes]));
    return new SecretKey(inner, { algorithm, handle, purpose });
  }

  override get [Symbol.toStringTag](): "SecretKey" {
    return "SecretKey";
  }

  publicKey(): PublicKey {
    const { algorithm, purpose } = this[inner]();
    return new PublicKey(inner, { algorithm, purpose, bytes: this.#call("public_key_of", [])[0] });
  }

  /** The 32 shared bytes. For qDSA they are a point and not yet a key: see {@link deriveKey}. */
  agree(peer: PublicKey): Bytes {
    return this.#call("agree", [this.#peer("peer", peer).bytes])[0];
  }

  /** The key that `curtsig agree` prints: what `agree` gives, which for qDSA is then hashed. */
  deriveKey(peer: PublicKey): Bytes {
    if (!this[inner]().algorithm.isQdsa) return this.agree(peer);
    const theirs = file.keyArguments(this.#peer("peer", peer), "public");
    return wiping(this.toBytes(), (bytes) => {
      const ours = file.keyArguments({ ...this[inner](), bytes }, "secret");
      return core.callWithSecret("key.derive", [...ours, ...theirs])[0];
    });
  }

  /** What `agree` gives for each peer, or `null` where it would refuse the key. */
  agreeBatch(peers: Iterable<PublicKey>): (Bytes | null)[] {
    return batch<Bytes | null>("peers", peers, {
      row: (name, peer) => [this.#peer(name, peer).bytes],
      run: (keys) => this.#call("agree_batch", keys).map((it) => (it.length > 0 ? it : null)),
    });
  }

  /** Takes any bytes: for a bad key, `shared` is one that the peer cannot know. Not for qDSA. */
  agreeHidingFailure(peer: Uint8Array): { shared: Bytes; valid: boolean } {
    this[inner]().algorithm.requireGroup("agreement that hides failure");
    const [shared, valid] = this.#call("agree_hiding_failure", [check.bytes("peer", peer)]);
    return { shared, valid: valid[0] === 1 };
  }

  override toBytes(): Bytes {
    return this.#call("secret_key_bytes", [])[0];
  }

  #call(operation: string, args: readonly Argument[]): Reply {
    const { algorithm, handle } = this[inner]();
    return algorithm.callWithSecret(operation, [handle.id, ...args]);
  }

  #peer(name: string, peer: unknown): file.KeyFile {
    if (!(peer instanceof PublicKey)) throw check.wrongType(name, "a dh.PublicKey", peer);
    this[inner]().algorithm.requireSame(name, peer[inner]().algorithm);
    return peer[inner]();
  }
}
