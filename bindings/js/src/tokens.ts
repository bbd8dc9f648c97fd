import * as check from "./check.js";
import { type Bytes, decode } from "./core.js";
import { failure } from "./errors.js";
import { algorithmOf, core } from "./full.js";
import { keyArguments } from "./key-file.js";
import { Handle, Resource } from "./resource.js";
import { VerifyingKey, checkKey } from "./verifying-key.js";

export interface TokenOptions {
  /** Names the application. It is signed but not sent, so both sides must give the same. */
  context?: string | undefined;
  /** `base64`, the default, gives the shorter text, and `base45` the smaller QR code. */
  encoding?: "base64" | "base45" | undefined;
}

export function tokenArguments(options: unknown): string[] {
  const { context = "", encoding = "base64" } = check.options(options, "context", "encoding");
  return [check.text("context", context), check.oneOf("encoding", encoding, ["base64", "base45"])];
}

/** Checks the tokens of some trusted keys, which may be of different schemes. */
export class TokenVerifier extends Resource {
  readonly #handle: Handle;

  /** A token does not name its key, so the keys are tried in turn: put the busiest first. */
  constructor(keys: VerifyingKey | Iterable<VerifyingKey>, options?: TokenOptions) {
    super();
    const trusted = keys instanceof VerifyingKey ? [keys] : check.each("keys", keys, checkKey);
    if (trusted.length === 0) throw new RangeError("keys must hold at least one key");
    const args = trusted.flatMap((key) => {
      const algorithm = algorithmOf(key.scheme);
      return keyArguments({ algorithm, purpose: "sign", bytes: key.toBytes() }, "public");
    });
    const [id] = core.call("token.verifier", [...tokenArguments(options), ...args]);
    this.#handle = new Handle(core, id);
  }

  /** The payload of a good token. Any other is a `CurtsigError` that says why. */
  verify(token: string | Uint8Array): Bytes {
    const text = check.bytesOrText("token", token);
    const [code, payload] = core.call("token.verify", [this.#handle.id, text]);
    if (code.length > 0) throw failure(decode(code), decode(payload));
    return payload;
  }

  /** For each token its payload, or `null` if it is bad. */
  verifyBatch(tokens: Iterable<string | Uint8Array>): (Bytes | null)[] {
    const texts = check.each("tokens", tokens, check.bytesOrText);
    const reply = core.call("token.verify", [this.#handle.id, ...texts]);
    return texts.map((_, i) => (reply[2 * i]?.length === 0 ? (reply[2 * i + 1] ?? null) : null));
  }

  override free(): void {
    this.#handle.free();
  }
}
