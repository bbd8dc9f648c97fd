import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import * as forNode from "curtsig";

import { exportName, hex, installed, read } from "./support.js";

const forBrowsers = await import(pathToFileURL(`${installed}/dist/esm/index.js`));
const ON_POINTS = ["decode", "add", "neg", "xdouble", "mul", "mulgen", "reduce", "map", "hash"];

const bytes = (word) => Buffer.from(word === "-" ? "" : word, "hex");
const verdict = (good) => (good ? "ok" : "reject");

function vectors(scheme) {
  const lines = String(read(`dev/conformance/vectors/${scheme}.txt`)).split("\n");
  return lines
    .filter((line) => line.startsWith(scheme))
    .map((line) => {
      const [question, expected] = line.split(" = ");
      const [, op, ...words] = question.split(" ");
      return { line, op, words, expected };
    })
    .filter(({ op }) => !ON_POINTS.includes(op));
}

function orReject(answer) {
  try {
    return answer();
  } catch (error) {
    if (error instanceof RangeError || error.name === "CurtsigError") return "reject";
    throw error;
  }
}

/** The three ways to make the library do the same work. */
const MODES = {
  single: {
    sign: (key, message, options) => key.sign(message, options),
    verify: (_, key, message, signature, options) => key.verify(message, signature, options),
    verifier: (key) => key,
    agree: (key, peer) => key.agree(peer),
  },
  batch: {
    sign: (key, message, { hedge, strict }) =>
      hedge?.length ? key.sign(message, { hedge }) : key.signBatch([message], { strict })[0],
    verify: (scheme, key, message, signature, options) =>
      scheme.verifyBatch([{ key, message, signature }], options)[0],
    verifier: (key) => key,
    agree: (key, peer) => key.agreeBatch([peer])[0],
  },
  prepared: {
    verify(_, key, message, signature, options) {
      const [good] = key.verifyBatch([{ message, signature }], options);
      assert.equal(
        orReject(() => verdict(key.verify(message, signature, options))),
        verdict(good),
      );
      return good;
    },
    verifier: (key) => key.prepare(),
  },
};

function answer(scheme, mode, { op, words }) {
  const [a, b, c] = words.map(bytes);
  const strict = op.endsWith("-strict");
  const [hash, message] = [words.length === 4 ? words[2] : "raw", bytes(words.at(-1))];
  const agree = (key) => mode.agree(key, scheme.dh.PublicKey.fromBytes(b));
  switch (op) {
    case "pubkey":
      return hex(scheme.SigningKey.fromBytes(a).verifyingKey().toBytes());
    case "keygen":
      return hex(scheme.SigningKey.fromSeed(a).toBytes());
    case "sign":
    case "sign-strict":
    case "sign-unequivocal": {
      const [key, hedge] = [scheme.SigningKey.fromBytes(a), words.length === 4 ? b : undefined];
      if (hash !== "raw") return hex(key.signPrehashed(hash, message, { hedge }));
      return hex(mode.sign(key, message, { hedge, strict }));
    }
    case "sign-x25519":
      return hex(scheme.SigningKey.fromX25519(a).sign(b));
    case "verify":
    case "verify-strict": {
      const key = mode.verifier(scheme.VerifyingKey.fromBytes(a));
      try {
        if (hash !== "raw") return verdict(key.verifyPrehashed(hash, message, b));
        return verdict(mode.verify(scheme, key, message, b, { strict }));
      } finally {
        key.free();
      }
    }
    case "pubkey-unequivocal":
      return hex(scheme.unequivocalKey(scheme.SigningKey.fromBytes(a)));
    case "verify-unequivocal":
      return verdict(scheme.verifyUnequivocal(a, c, b));
    case "ecdh": {
      const key = scheme.dh.SecretKey.fromBytes(a);
      const { shared, valid } = key.agreeHidingFailure(b);
      assert.deepEqual(
        orReject(() => agree(key) ?? "reject"),
        valid ? shared : "reject",
      );
      return `${hex(shared)} ${valid ? "ok" : "fail"}`;
    }
    case "raw-ecdh":
      return hex(scheme.rawEcdh(a, b));
    case "dh-pubkey":
      return hex(scheme.dh.SecretKey.fromBytes(a).publicKey().toBytes());
    case "dh": {
      const shared = agree(scheme.dh.SecretKey.fromBytes(a));
      return shared ? hex(shared) : "reject";
    }
    default:
      throw new Error(`unknown operation ${op}`);
  }
}

function check(scheme, mode, cases) {
  assert.ok(cases.length > 50);
  for (const item of cases) {
    assert.equal(
      orReject(() => answer(scheme, mode, item)),
      item.expected,
      item.line,
    );
  }
}

for (const [name, scheme] of Object.entries(forNode.schemes)) {
  const all = vectors(name);
  const verifications = all.filter(({ op }) => op === "verify" || op === "verify-strict");
  test(`${name}, one by one`, () => check(scheme, MODES.single, all));
  test(`${name}, in batches`, () => check(scheme, MODES.batch, all));
  test(`${name}, with prepared keys`, () => check(scheme, MODES.prepared, verifications));
  test(`${name}, in the build for browsers`, () =>
    check(forBrowsers.schemes[name], MODES.single, all));
  test(`${name}, in its verify-only build`, async () => {
    const entry = await import(`curtsig/verify/${name}`);
    check(entry[exportName(name)], MODES.single, verifications);
  });
}
