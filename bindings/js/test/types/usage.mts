// Only compiled: as it is, and as CommonJS.

import { SigningKey, TokenVerifier, type VerifyingKey, dh, do255e, jq255e } from "curtsig";
import { type Verifier, gls254 } from "curtsig/verify/gls254";

const message = new Uint8Array(3);
using key: SigningKey = do255e.SigningKey.fromSeed(message);
const publicKey: VerifyingKey = key.verifyingKey();
const small: Verifier = gls254.VerifyingKey.fromBytes(message);
const peer: dh.PublicKey = jq255e.dh.SecretKey.generate().publicKey();

export const verdict: boolean = small.verify(message, key.sign(message, { hedge: true }));
export const payloads: (Uint8Array | null)[] = new TokenVerifier(publicKey).verifyBatch(["a"]);
export const buffer: ArrayBuffer = dh.SecretKey.parse("").agree(peer).buffer;

// Vue's `ref` maps the type of its value like this.
type Unwrapped<T> = { [Name in keyof T]: T[Name] };
export const fromState = (key: Unwrapped<VerifyingKey>): TokenVerifier => new TokenVerifier(key);

// @ts-expect-error: a message is bytes.
key.sign("text");
// @ts-expect-error: a key for signatures does not agree.
dh.SecretKey.parse("").agree(publicKey);
// @ts-expect-error: only do255 derives keys from seeds.
jq255e.SigningKey.fromSeed(message);
// @ts-expect-error: keys come from a scheme.
new SigningKey();
