import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { Worker } from "node:worker_threads";

import * as curtsig from "curtsig";
import * as verifyOnly from "curtsig/verify/jq255e";

import { refusal, require, utf8 } from "./support.js";

const { SigningKey, TokenVerifier, do255e, gls254, jq255e, qdsa25519, schemes } = curtsig;
const message = utf8("admit one");

test("import and require give the same classes", () => {
  for (const [name, value] of Object.entries(require("curtsig")))
    assert.equal(curtsig[name], value);
  assert.equal(require("curtsig/verify/jq255e").jq255e, verifyOnly.jq255e);
  assert.equal(verifyOnly.CurtsigError, curtsig.CurtsigError);
});

for (const scheme of Object.values(schemes)) {
  test(`${scheme.name}: long batches give each item its own result`, () => {
    const keys = [scheme.SigningKey.generate(), scheme.SigningKey.generate()];
    const publicKeys = keys.map((key) => key.verifyingKey());
    const messages = Array.from({ length: 70 }, (_, i) => new Uint8Array(3 * i).fill(i));
    const signatures = keys[0].signBatch(new Set(messages));
    assert.deepEqual(
      signatures,
      messages.map((it) => keys[0].sign(it)),
    );
    assert.equal(signatures[0].length, scheme.signatureLength);

    signatures[5] = signatures[5].subarray(1);
    signatures[33][0] ^= 1;
    const items = messages.map((message, i) => ({
      key: publicKeys[i === 64 ? 1 : 0],
      message,
      signature: signatures[i],
    }));
    const bad = (verdicts) => verdicts.flatMap((good, i) => (good === true ? [] : [i]));
    assert.deepEqual(bad(scheme.verifyBatch(items)), [5, 33, 64]);
    assert.deepEqual(bad(publicKeys[0].prepare().verifyBatch(items)), [5, 33]);

    const ours = scheme.dh.SecretKey.generate();
    const theirs = messages.map(() => scheme.dh.SecretKey.generate());
    const peers = theirs.map((key) => key.publicKey());
    const expected = theirs.map((key) => key.agree(ours.publicKey()));
    [peers[40], expected[40]] = [scheme.dh.PublicKey.fromBytes(new Uint8Array(32)), null];
    assert.deepEqual(ours.agreeBatch(peers), expected);
    assert.throws(() => ours.deriveKey(peers[40]), refusal("invalid-key"));

    assert.deepEqual(
      [keys[0].signBatch([]), scheme.verifyBatch([]), ours.agreeBatch([])].flat(),
      [],
    );
  });
}

test("hedged signatures differ, and verify", () => {
  const key = jq255e.SigningKey.generate();
  const [one, other] = [1, 2].map(() => key.sign(message, { hedge: true }));
  assert.notDeepEqual(one, other);
  assert.ok(key.verifyingKey().verify(message, one));
});

for (const scheme of Object.values(schemes)) {
  test(`${scheme.name}: nobody gets a token's or a file's statement signed`, () => {
    const key = scheme.SigningKey.generate();
    const refused = (name) => ({ name: "RangeError", message: RegExp(`^${name}: starts with`) });
    const hedges = scheme.name.startsWith("qdsa") ? [] : [{ hedge: true }, { hedge: message }];
    for (const statement of [utf8("curtsig\0"), utf8("curtsig\0\x02\x01")]) {
      for (const options of [{}, { strict: true }, ...hedges]) {
        assert.throws(() => key.sign(statement, options), refused("message"));
      }
      for (const strict of [false, true]) {
        const call = () => key.signBatch([message, statement], { strict });
        assert.throws(call, refused("messages\\[1\\]"));
      }
      const token = key.signToken(statement);
      assert.deepEqual(new TokenVerifier(key.verifyingKey()).verify(token), statement);
    }
    for (const near of ["curtsig", "curtsig\x01", " curtsig\0"].map(utf8)) {
      assert.ok(key.verifyingKey().verify(near, key.sign(near)));
    }
  });
}

test("a stored key loads as itself, or is not stored", () => {
  const secret = Uint8Array.from({ length: 32 }, (_, i) => i);
  const made = qdsa25519.SigningKey.fromX25519(secret);
  for (const key of [made, SigningKey.parse(made.toText())]) {
    assert.throws(() => key.toBytes(), refusal("unsupported", /toX25519/));
    assert.deepEqual(key.toX25519(), secret);
    assert.deepEqual(key.sign(message), made.sign(message));
  }
  const agreer = curtsig.dh.SecretKey.parse(made.toText());
  const again = qdsa25519.dh.SecretKey.fromBytes(agreer.toBytes());
  assert.ok(again.publicKey().equals(agreer.publicKey()));

  for (const scheme of Object.values(schemes)) {
    const key = scheme.SigningKey.generate();
    assert.throws(() => key.toX25519(), refusal("unsupported", /toBytes/));
    assert.ok(scheme.SigningKey.fromBytes(key.toBytes()).verifyingKey().equals(key.verifyingKey()));
  }
});

test("any Uint8Array will do, and none is kept", () => {
  const key = jq255e.SigningKey.generate();
  const shared = new Uint8Array(new SharedArrayBuffer(20), 3, message.length);
  shared.set(message);
  const foreign = runInNewContext("Uint8Array.from(message)", { message });
  for (const same of [Buffer.from(message), shared, foreign]) {
    assert.deepEqual(key.sign(same), key.sign(message));
  }
  const bytes = Buffer.from(key.verifyingKey().toBytes());
  const verifier = jq255e.VerifyingKey.fromBytes(bytes);
  bytes.fill(0);
  verifier.toBytes().fill(0);
  assert.ok(verifier.equals(key.verifyingKey()));
  assert.ok(!verifier.equals(jq255e.SigningKey.generate().verifyingKey()));
});

test("keys survive the memory's growth", () => {
  const key = gls254.SigningKey.generate();
  const long = new Uint8Array(20_000_000);
  assert.ok(key.verifyingKey().verify(long, key.sign(long)));
});

test("a key knows its class and its scheme", () => {
  const key = jq255e.SigningKey.generate();
  assert.ok(key instanceof SigningKey && key instanceof jq255e.SigningKey);
  assert.ok(!(key instanceof gls254.SigningKey) && !(key instanceof jq255e.dh.SecretKey));
  assert.equal(schemes[key.scheme], jq255e);
});

test("wrong arguments are named", () => {
  const key = jq255e.SigningKey.generate();
  const [verifier, signature] = [key.verifyingKey(), key.sign(message)];
  const agreer = jq255e.dh.SecretKey.generate();
  const qdsa = qdsa25519.SigningKey.generate();
  const zeros = new Uint8Array(32);
  const type = (message) => ({ name: "TypeError", message });
  const range = (message) => ({ name: "RangeError", message });
  const cases = [
    [() => key.sign("text"), type("message must be a Uint8Array, not string")],
    [() => key.sign(new Uint16Array(2)), type("message must be a Uint8Array, not Uint16Array")],
    [() => key.sign(message, zeros), type("options must be an object, not Uint8Array")],
    [() => key.signBatch([message, null]), type("messages[1] must be a Uint8Array, not null")],
    [() => key.signBatch(message), type(/^messages must be an array/)],
    [() => verifier.verify(message), type("signature must be a Uint8Array, not undefined")],
    [() => verifier.verify(message, signature, { stirct: true }), type(/unknown option "stirct"/)],
    [() => verifier.verify(message, signature, { strict: 1 }), type(/strict must be a boolean/)],
    [() => agreer.agree(verifier), type(/^peer must be a dh.PublicKey/)],
    [() => agreer.agree(gls254.dh.PublicKey.fromBytes(zeros)), type(/of jq255e, not of gls254/)],
    [() => gls254.verifyBatch([{ key: verifier, message, signature }]), type(/^items\[0\].key/)],
    [() => new TokenVerifier([key]), type(/^keys\[0\] must be a VerifyingKey/)],
    [() => new SigningKey(zeros), type(/generate, fromBytes or parse/)],
    [() => verifier.verify(message, zeros), range("signature must have 48 bytes, not 32")],
    [() => jq255e.SigningKey.fromBytes(message), range("key must have 32 bytes, not 9")],
    [() => key.signPrehashed("sha512", zeros), range("a sha512 digest has 64 bytes, not 32")],
    [() => key.signPrehashed("md5", zeros), range(/^hash must be one of sha224, /)],
    [() => key.signToken(message, { encoding: "hex" }), range(/one of base64, base45/)],
    [() => key.signToken(message, { context: "\ud800" }), range(/lone surrogate/)],
    [() => key.signToken(message, { context: "x".repeat(1025) }), range(/1024 bytes/)],
    [() => key.signToken(new Uint8Array(1 << 20)), range(/1 MiB/)],
    [() => new TokenVerifier([]), range(/at least one/)],
    [() => jq255e.SigningKey.fromBytes(zeros), refusal("invalid-key", /secret key/)],
    [() => jq255e.VerifyingKey.fromBytes(zeros), refusal("invalid-key", /public key/)],
    [() => qdsa.sign(message, { hedge: true }), refusal("unsupported", /hedged/)],
    [() => qdsa.signPrehashed("sha256", zeros), refusal("unsupported", /pre-hashed/)],
    [() => do255e.SigningKey.generate().signPrehashed("blake3", zeros), refusal("unsupported")],
  ];
  for (const [call, error] of cases) assert.throws(call, error);
  assert.ok(verifier.verify(message, signature));
});

test("a freed key refuses, even when another has taken its place", () => {
  const key = jq255e.SigningKey.generate();
  const verifier = key.verifyingKey();
  const token = key.signToken(message);
  key[Symbol.dispose]();
  const next = jq255e.SigningKey.generate();
  key.free();
  for (const call of ["sign", "signToken", "toBytes", "toText", "verifyingKey"]) {
    assert.throws(() => key[call](message), { name: "TypeError", message: /freed/ });
  }
  assert.ok(next.verifyingKey().verify(message, next.sign(message)));
  assert.deepEqual(new TokenVerifier(verifier).verify(token), message);
});

test("without Web Crypto no key is made", (t) => {
  const key = jq255e.SigningKey.generate();
  t.mock.getter(globalThis, "crypto", () => undefined);
  assert.throws(() => jq255e.SigningKey.generate(), refusal("randomness"));
  assert.throws(() => qdsa25519.dh.SecretKey.generate(), refusal("randomness"));
  assert.throws(() => key.sign(message, { hedge: true }), refusal("randomness"));
});

test("a key reaches a worker as its text", async () => {
  const key = gls254.SigningKey.generate();
  const code = `
    const { parentPort, workerData: { entry, text, message } } = require("node:worker_threads");
    parentPort.postMessage(require(entry).SigningKey.parse(text).sign(message));`;
  const workerData = { entry: require.resolve("curtsig"), text: key.toText(), message };
  const [signature] = await once(new Worker(code, { eval: true, workerData }), "message");
  assert.deepEqual(signature, key.sign(message));
});
