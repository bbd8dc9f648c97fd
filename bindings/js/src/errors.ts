/** Why a {@link CurtsigError} was thrown. A later release may add codes. */
export type ErrorCode =
  "format" | "invalid-key" | "invalid-signature" | "passphrase" | "randomness" | "unsupported";

/** A refusal that is not about a type (`TypeError`) or a length (`RangeError`). */
export class CurtsigError extends Error {
  override readonly name = "CurtsigError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** The error for a code of `failure.rs`. */
export function failure(code: string, message: string): Error {
  switch (code) {
    case "type":
      return new TypeError(message);
    case "range":
      return new RangeError(message);
    default:
      return new CurtsigError(code as ErrorCode, message);
  }
}
