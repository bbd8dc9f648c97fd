import { batch } from "./batch.js";
import * as check from "./check.js";
import { type Bytes } from "./core.js";
import { CurtsigError } from "./errors.js";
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

// The limits of `curtsig-formats`, which has the last word.
const MAX_TOKEN_LENGTH = 1 << 20;
const MAX_CONTEXT_LENGTH = 1024;

export function checkPayload(name: string, given: unknown): Uint8Array {
  const payload = check.bytes(name, given);
  if (payload.length <= MAX_TOKEN_LENGTH) return payload;
  throw new RangeError(`${name}: too long: its token would exceed 1 MiB`);
}

export function tokenArguments(options: unknown): string[] {
  const { context = "", encoding = "base64" } = check.options(options, "context", "encoding");
  return [
    check.text("context", context, MAX_CONTEXT_LENGTH),
    check.oneOf("encoding", encoding, ["base64", "base45"]),
  ];
}

/** Checks the tokens of some trusted keys, which may be of different schemes. */
export class TokenVerifier extends Resource {
  readonly #handle: Handle;

  /** A token does not name its key, so the keys are tried in turn: put the busiest first. */
  constructor(keys: VerifyingKey | Iterable<VerifyingKey>, options?: TokenOptions) {
    super();
    const trusted = keys instanceof VerifyingKey ? [keys] : [...check.iterable("keys", keys)];
    if (trusted.length === 0) throw new RangeError("keys must hold at least one key");
    const args = trusted.flatMap((item, i) => {
      const key = checkKey(`keys[${i}]`, item);
      const algorithm = algorithmOf(key.scheme);
      return keyArguments({ algorithm, purpose: "sign", bytes: key.toBytes() }, "public");
    });
    const [id] = core.call("token.verifier", [...tokenArguments(options), ...args]);
    this.#handle = new Handle(core, id);
  }

  override get [Symbol.toStringTag](): "TokenVerifier" {
    return "TokenVerifier";
  }

  /** The payload of a good token. Any other is a `CurtsigError` that says why. */
  verify(token: string | Uint8Array): Bytes {
    const text = check.bytesOrText("token", token);
    if (text.length > MAX_TOKEN_LENGTH) {
      throw new CurtsigError("format", "longer than 1 MiB, so not a token");
    }
    return core.call("token.verify", [this.#handle.id, text])[0];
  }

  /** For each token its payload, or `null` if it is bad. */
  verifyBatch(tokens: Iterable<string | Uint8Array>): (Bytes | null)[] {
    return batch<Bytes | null>("tokens", tokens, {
      row(name, token) {
        const text = check.bytesOrText(name, token);
        return text.length > MAX_TOKEN_LENGTH ? null : [text];
      },
      run: (texts) => {
        const [verdicts, ...payloads] = core.call("token.verify_batch", [
          this.#handle.id,
          ...texts,
        ]);
        let next = 0;
        return Array.from(verdicts, (verdict) =>
          verdict === 1 ? (payloads[next++] ?? null) : null,
        );
      },
    });
  }

  override free(): void {
    this.#handle.free();
  }
}
