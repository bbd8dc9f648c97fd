import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { inspect } from "node:util";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import { jq255e, schemes } from "curtsig";

import { require, utf8 } from "./support.js";

const message = utf8("admit one");
const secret = (fill) => new Uint8Array(32).fill(fill).fill(0, 31);

/** A copy of the package that has never run, and a way to read all of its WebAssembly memory. */
function fresh(t) {
  for (const path of Object.keys(require.cache)) delete require.cache[path];
  const spy = t.mock.method(WebAssembly, "Instance");
  const curtsig = require("curtsig");
  curtsig.jq255e.SigningKey.generate().free();
  const { memory } = spy.mock.calls[0].result.exports;
  spy.mock.restore();
  return { curtsig, snapshot: () => Buffer.from(memory.buffer.slice(0)) };
}

/** The memory after every use of a secret, and after its keys are freed. */
function traces(t, name, bytes) {
  const { curtsig, snapshot } = fresh(t);
  const scheme = curtsig.schemes[name];
  const signers = [scheme.SigningKey.fromBytes(bytes)];
  signers.push(curtsig.SigningKey.parse(signers[0].toText()));
  for (const key of signers) {
    key.sign(message);
    key.signBatch(Array(40).fill(message));
    key.signToken(message);
  }
  assert.throws(() => curtsig.VerifyingKey.parse(signers[0].toText()));

  const [ours, theirs] = [bytes, secret(9)].map(scheme.dh.SecretKey.fromBytes);
  const peer = theirs.publicKey();
  ours.agreeBatch(Array(40).fill(peer));
  ours.deriveKey(peer);
  ours.agree(peer);
  const held = snapshot();
  for (const key of [...signers, ours, theirs]) key.free();
  return { held, freed: snapshot() };
}

// Searching for the secret would miss what is derived from it, and other forms of it.
for (const name of Object.keys(schemes)) {
  test(`${name}: once its keys are freed, the memory does not depend on a secret`, (t) => {
    const [one, other] = [0x5a, 0xc3].map((fill) => traces(t, name, secret(fill)));
    assert.ok(!one.held.equals(other.held));
    assert.ok(one.freed.equals(other.freed));
  });
}

test("a shared secret does not stay behind", (t) => {
  const { curtsig, snapshot } = fresh(t);
  const key = curtsig.jq255e.dh.SecretKey.generate();
  const shared = key.agree(key.publicKey());
  assert.ok(!snapshot().includes(shared));
});

test("a forgotten key is wiped when it is collected", async (t) => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const { curtsig, snapshot } = fresh(t);
  const keys = [curtsig.qdsa25519.SigningKey.fromBytes(secret(0x5a))];
  keys[0].signToken(message);
  assert.ok(snapshot().includes(secret(0x5a)));
  keys.pop();
  for (let i = 0; i < 100 && snapshot().includes(secret(0x5a)); i++) {
    collect();
    await setImmediate();
  }
  assert.ok(!snapshot().includes(secret(0x5a)));
});

test("inspection, JSON and cloning show only the scheme", () => {
  const keys = {
    SigningKey: jq255e.SigningKey.generate(),
    SecretKey: jq255e.dh.SecretKey.generate(),
  };
  for (const [name, key] of Object.entries(keys)) {
    const shown = inspect(key, { showHidden: true, getters: true, depth: Infinity });
    assert.equal(shown, `${name} { scheme: 'jq255e' }`);
    assert.equal(JSON.stringify(key), `{"scheme":"jq255e"}`);
    assert.deepEqual(structuredClone(key), { scheme: "jq255e" });
  }
});
