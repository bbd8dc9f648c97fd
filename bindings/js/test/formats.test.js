// Key files and tokens, against the samples that the command is tested with.

import assert from "node:assert/strict";
import { test } from "node:test";

import { SigningKey, TokenVerifier, VerifyingKey, dh, jq255e, schemes } from "curtsig";

import { hex, refusal, sample, utf8 } from "./support.js";

const text = (name) => String(sample(`v1/${name}`));
const payload = utf8("seat 14");

for (const name of [...Object.keys(schemes), "x25519"]) {
  test(`${name}: signing keys and tokens`, () => {
    const key = SigningKey.parse(sample(`v1/${name}.key`));
    const verifier = VerifyingKey.parse(text(`${name}.pub`));
    assert.equal(key.toText(), text(`${name}.key`));
    assert.equal(key.verifyingKey().toText(), text(`${name}.pub`));
    assert.equal(verifier.toText(), text(`${name}.pub`));
    assert.equal(
      hex(key.sign(sample("v1/message.txt"), { strict: true })),
      hex(sample(`v1/${name}.sig`)),
    );

    for (const encoding of ["base64", "base45"]) {
      const [token, options] = [text(`${name}.${encoding}`), { context: "gala", encoding }];
      assert.equal(`${key.signToken(payload, options)}\n`, token);
      assert.deepEqual(new TokenVerifier(verifier, options).verify(token), payload);
      const elsewhere = new TokenVerifier(verifier, { encoding });
      assert.throws(() => elsewhere.verify(token), refusal("invalid-signature"));
    }
  });
}

for (const name of Object.keys(schemes)) {
  test(`${name}: keys for agreement`, () => {
    const key = dh.SecretKey.parse(text(`${name}-agree.key`));
    assert.equal(key.toText(), text(`${name}-agree.key`));
    assert.equal(key.publicKey().toText(), text(`${name}-agree.pub`));
    assert.ok(key.publicKey().equals(dh.PublicKey.parse(text(`${name}-agree.pub`))));
    const shared = key.deriveKey(dh.PublicKey.parse(text(`${name}-peer.pub`)));
    assert.equal(hex(shared), text(`${name}.shared`).trim());
  });
}

test("a key has the command's id", () => {
  const file = "curtsig-v1:gls254:sign-public:pQa-4Ycu0wwg2M6tdFl7TGuhLhgugzUykFpLQgo3Zji64URp";
  assert.equal(VerifyingKey.parse(file).id, "6b9d1d375415904e");
});

test("other programs' X25519 keys sign and agree", () => {
  for (const form of ["pem", "der", "age", "wg"]) {
    const options = { wireguard: form === "wg" };
    for (const [half, file, classes] of [
      ["secret", "x25519.key", [SigningKey, dh.SecretKey]],
      ["public", "x25519.pub", [VerifyingKey, dh.PublicKey]],
    ]) {
      const keys = classes.map((it) => it.parse(sample(`x25519/${half}.${form}`), options));
      assert.deepEqual(
        keys.map((key) => key.toText()),
        [text(file), text(file)],
      );
    }
  }
});

test("a file of the wrong kind is refused", () => {
  const cases = [
    [VerifyingKey, text("jq255e.key"), /public signing key, but this is a secret/],
    [SigningKey, text("jq255e-agree.key"), /agreement/],
    [dh.SecretKey, text("jq255e.key"), /signing/],
    [dh.PublicKey, text("jq255e.pub"), /signing/],
    [VerifyingKey, text("jq255e.pub").slice(0, -4), /truncated/],
    [VerifyingKey, sample("x25519/public.wg"), /WireGuard/],
    [SigningKey, "", /empty/],
  ];
  for (const [type, contents, message] of cases) {
    assert.throws(() => type.parse(contents), refusal("format", message));
  }
});

test("keys under a passphrase", () => {
  const passphrase = "correct horse";
  const file = sample("v1/gls254-binary.age");
  assert.throws(() => SigningKey.parse(file), refusal("passphrase", /needs its passphrase/));
  assert.throws(() => SigningKey.parse(file, { passphrase: "x" }), refusal("passphrase", /wrong/));
  const key = SigningKey.parse(file, { passphrase });
  assert.equal(key.toText(), text("gls254.key"));

  assert.throws(() => key.toText({ passphrase: "" }), refusal("passphrase"));
  const encrypted = key.toText({ passphrase });
  assert.match(encrypted, /^-----BEGIN AGE ENCRYPTED FILE-----/);
  assert.equal(SigningKey.parse(encrypted, { passphrase }).toText(), text("gls254.key"));

  const greedy = Buffer.from(file.toString("latin1").replace(/ \d+\n/, " 21\n"), "latin1");
  assert.throws(() => SigningKey.parse(greedy, { passphrase }), refusal("passphrase", /memory/));
});

test("a batch of tokens under several keys", () => {
  const keys = [jq255e.SigningKey.generate(), SigningKey.parse(text("qdsa25519.key"))];
  const payloads = Array.from({ length: 40 }, (_, i) => new Uint8Array(i).fill(i));
  const tokens = keys.flatMap((key) => key.signTokenBatch(payloads));
  const expected = [...payloads, ...payloads];
  tokens[3] = "not a token";
  tokens[9] = jq255e.SigningKey.generate().signToken(payload);
  expected[3] = expected[9] = null;
  const verifier = new TokenVerifier(keys.map((key) => key.verifyingKey()));
  assert.deepEqual(verifier.verifyBatch(tokens), expected);
  assert.throws(() => verifier.verify(tokens[3]), refusal("format", /not a base64 token/));
});
