// Times each scheme beside the Ed25519 and X25519 of @noble/curves: `npm run bench [-- SCHEME...]`.

import { randomBytes } from "node:crypto";

import { ed25519, x25519 } from "@noble/curves/ed25519.js";
import { schemes } from "curtsig";

import { schemes as forBrowsers } from "../dist/esm/index.js";

const KEYS = 128;
const ROUNDS = 24;
const RUN_MS = 4;
const COLUMNS = ["sign", "verify", "decode + verify", "prepared", "agree"];

/** @typedef {() => unknown} Call */
/** @typedef {Partial<Record<string, Call>>} Case One key's calls, by column. */

/** @returns {Case} */
function nobleCase() {
  const message = randomBytes(32);
  const { secretKey, publicKey } = ed25519.keygen();
  const signature = ed25519.sign(message, secretKey);
  const peer = x25519.keygen().publicKey;
  return {
    sign: () => ed25519.sign(message, secretKey),
    "decode + verify": () => ed25519.verify(signature, message, publicKey),
    agree: () => x25519.getSharedSecret(secretKey, peer),
  };
}

/**
 * @param {import("curtsig").Scheme} scheme
 * @returns {Case[]}
 */
function cases(scheme) {
  const busy = scheme.SigningKey.generate();
  const prepared = busy.verifyingKey().prepare();
  return Array.from({ length: KEYS }, () => {
    const message = randomBytes(32);
    const key = scheme.SigningKey.generate();
    const [signature, busySignature] = [key.sign(message), busy.sign(message)];
    const verifier = key.verifyingKey();
    const bytes = verifier.toBytes();
    const ours = scheme.dh.SecretKey.generate();
    const peer = scheme.dh.SecretKey.generate().publicKey();
    return {
      sign: () => key.sign(message),
      verify: () => verifier.verify(message, signature),
      "decode + verify": () => scheme.VerifyingKey.fromBytes(bytes).verify(message, signature),
      prepared: () => prepared.verify(message, busySignature),
      agree: () => ours.agree(peer),
    };
  });
}

/** One cell of the table, which goes round its keys. */
class Cell {
  /** @type {number[]} */
  #times = [];
  #next = 0;
  #calls;

  /** @param {Call[]} calls */
  constructor(calls) {
    this.#calls = calls;
  }

  run() {
    const [start, first] = [performance.now(), this.#next];
    do {
      if (!this.#calls[this.#next++ % KEYS]?.()) throw new Error("a call failed");
    } while (performance.now() - start < RUN_MS);
    this.#times.push((1000 * (performance.now() - start)) / (this.#next - first));
  }

  /** The lower quartile, in microseconds. */
  get time() {
    return this.#times.sort((a, b) => a - b)[this.#times.length >> 2] ?? NaN;
  }
}

/**
 * @param {Case[]} keys
 * @returns {(Cell | undefined)[]}
 */
function row(keys) {
  const calls = COLUMNS.map((column) => keys.flatMap((key) => key[column] ?? []));
  return calls.map((each) => (each.length > 0 ? new Cell(each) : undefined));
}

const wanted = process.argv.slice(2);
const noble = row(Array.from({ length: KEYS }, nobleCase));
const rows = new Map([["@noble/curves", noble]]);
for (const scheme of Object.values(schemes)) {
  if (wanted.length === 0 || wanted.includes(scheme.name)) {
    const small = /** @type {unknown} */ (forBrowsers[scheme.name]);
    rows.set(scheme.name, row(cases(scheme)));
    rows.set(`${scheme.name}, no tables`, row(cases(/** @type {typeof scheme} */ (small))));
  }
}
const cells = [...rows.values()].flat();
// Without this, the peer would be timed before its code is optimised.
for (let round = 0; round < 4 * ROUNDS; round++) noble.forEach((cell) => cell?.run());
for (let round = 0; round < ROUNDS; round++) cells.forEach((cell) => cell?.run());

console.log(`Microseconds a call, and times as fast as @noble/curves, in Node ${process.version}`);
console.log("".padEnd(24) + COLUMNS.map((column) => column.padStart(17)).join(""));
for (const [name, times] of rows) {
  const texts = times.map((cell, i) => {
    const peer = noble[i] ?? noble[COLUMNS.indexOf("decode + verify")];
    return cell && peer ? `${cell.time.toFixed(0)} (${(peer.time / cell.time).toFixed(1)}x)` : "";
  });
  console.log(name.padEnd(24) + texts.map((text) => text.padStart(17)).join(""));
}
