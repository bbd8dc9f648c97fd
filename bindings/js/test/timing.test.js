// In the built modules, no branch and no address depends on a secret.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { mock, test } from "node:test";
import { pathToFileURL } from "node:url";

import * as forNode from "curtsig";

import { installed, utf8 } from "./support.js";
import { withTrace } from "./trace.js";

const forBrowsers = await import(pathToFileURL(`${installed}/dist/esm/index.js`));
const message = utf8("admit one");
const random = (seed) => createHash("sha256").update(seed).digest().fill(15, 31);
const SECRETS = [
  new Uint8Array(32).fill(8, 0, 1),
  new Uint8Array(32).fill(0xff).fill(15, 31),
  ...["a", "b", "c", "d"].map(random),
];

const { Module } = WebAssembly;
mock.method(WebAssembly, "Module", function (bytes) {
  return new Module(withTrace(bytes));
});
const instances = mock.method(WebAssembly, "Instance");

for (const [build, { schemes }] of Object.entries({ Node: forNode, browsers: forBrowsers })) {
  schemes.jq255e.SigningKey.generate().free();
  const { trace } = instances.mock.calls.at(-1).result.exports;

  /** How many different traces the inputs leave. The first round lets the heap settle. */
  function countTraces(inputs, work) {
    const traceOf = (input) => {
      trace.value = 0n;
      work(input);
      return trace.value;
    };
    inputs.forEach(traceOf);
    return new Set(inputs.map(traceOf)).size;
  }

  for (const scheme of Object.values(schemes)) {
    test(`${scheme.name} for ${build}: signing`, () => {
      const traces = countTraces(SECRETS, (secret) => {
        const key = scheme.SigningKey.fromBytes(secret);
        key.sign(message);
        key.sign(message, { strict: true });
        key.signBatch([message, message, message]);
        key.toBytes();
        key.free();
      });
      assert.equal(traces, 1);
    });

    test(`${scheme.name} for ${build}: agreement`, () => {
      const peer = scheme.dh.SecretKey.fromBytes(random("peer")).publicKey();
      const traces = countTraces(SECRETS, (secret) => {
        const key = scheme.dh.SecretKey.fromBytes(secret);
        key.agree(peer);
        key.agreeBatch([peer, peer, peer]);
        key.free();
      });
      assert.equal(traces, 1);
    });
  }

  test(`for ${build}: the trace does notice code of variable time`, () => {
    const key = schemes.jq255e.SigningKey.generate();
    const verifier = key.verifyingKey();
    const signatures = SECRETS.map((hedge) => key.sign(message, { hedge }));
    const traces = countTraces(signatures, (signature) => verifier.verify(message, signature));
    assert.equal(traces, signatures.length);
  });
}
