import assert from "node:assert/strict";
import { test } from "node:test";

import { TokenVerifier, jq255e, schemes } from "curtsig";

import { fresh, utf8 } from "./support.js";

const numbered = (count) => Array.from({ length: count }, (_, i) => utf8(`${i}`.padStart(5)));

function* refilled(rows) {
  const buffer = Buffer.alloc(rows[0].length);
  for (const row of rows) {
    buffer.set(row);
    yield buffer;
  }
  buffer.fill(0);
}

for (const scheme of Object.values(schemes)) {
  test(`${scheme.name}: each row is taken as it was when it came`, () => {
    const signer = scheme.SigningKey.generate();
    const key = signer.verifyingKey();
    const messages = numbered(3);
    const signatures = messages.map((it) => signer.sign(it));
    assert.deepEqual(signer.signBatch(refilled(messages)), signatures);

    function* items() {
      const given = refilled([signatures[2], signatures[1], signatures[2]]);
      const item = { key };
      for (item.message of refilled(messages)) {
        item.signature = given.next().value;
        yield item;
      }
    }
    assert.deepEqual(scheme.verifyBatch(items()), [false, true, true]);
    assert.deepEqual(key.prepare().verifyBatch(items()), [false, true, true]);

    const tokens = messages.map((it) => signer.signToken(it));
    assert.deepEqual(signer.signTokenBatch(refilled(messages)), tokens);
    const lines = [utf8(tokens[0]).reverse(), ...tokens.map(utf8)];
    assert.deepEqual(new TokenVerifier(key).verifyBatch(refilled(lines)), [null, ...messages]);
  });
}

test("an iterator may free each row's key, and make another in its place", (t) => {
  const { curtsig, snapshot } = fresh(t);
  const { SigningKey, VerifyingKey, verifyBatch } = curtsig.jq255e;
  const signers = [SigningKey.generate(), SigningKey.generate()];
  const keys = signers.map((it) => it.verifyingKey().toBytes());
  const [message] = numbered(1);
  const signature = signers[1].sign(message);
  function* items(...after) {
    for (const bytes of [...keys, ...keys]) {
      const key = VerifyingKey.fromBytes(bytes);
      yield { key, message, signature };
      key.free();
    }
    yield* after;
  }
  assert.deepEqual(verifyBatch(items()), [false, true, false, true]);

  const copies = () =>
    snapshot().toString("hex").split(Buffer.from(keys[0]).toString("hex")).length;
  signers[0].sign(message);
  const before = copies();
  verifyBatch(items());
  assert.throws(() => verifyBatch(items(null)), TypeError);
  assert.equal(copies(), before);
});

test("rows keep their places and numbers from one run to the next", () => {
  const signer = jq255e.SigningKey.generate();
  const messages = numbered(2100);
  messages[1500] = new Uint8Array(300_000);
  const bad = [0, 1023, 1024, 1025, 1501, 2099];

  const signatures = signer.signBatch(messages);
  const items = messages.map((message, i) => ({
    message,
    signature: bad.includes(i) ? new Uint8Array(48 - (i % 2)) : signatures[i],
  }));
  const expected = messages.map((_, i) => !bad.includes(i));
  assert.deepEqual(signer.verifyingKey().prepare().verifyBatch(items), expected);

  const tokens = signer.signTokenBatch(messages);
  for (const i of bad) tokens[i] = i % 2 ? "x" : "x".repeat(2 << 20);
  assert.deepEqual(
    new TokenVerifier(signer.verifyingKey()).verifyBatch(tokens),
    messages.map((message, i) => (expected[i] ? message : null)),
  );

  const long = [new Uint8Array(300_000), messages[0]];
  assert.throws(() => signer.signBatch([...long, utf8("curtsig\0")]), /: messages\[2\]: /);
  assert.throws(() => signer.signTokenBatch([...long, new Uint8Array(1e6)]), /: payloads\[2\]: /);
});
