"""The conformance vectors, one by one, with prepared keys, and in batches."""

import pytest

from curtsig import InvalidSignature
from support import ROOT, each_scheme, file_name

# The package has no counterpart of these.
LEFT_OUT = {"map", "qdsa-kummer decode"}


def read(word):
    return b"" if word == "-" else bytes.fromhex(word)


def good(verify, *arguments, **options):
    assert verify(*arguments, **options) is None
    return "ok"


def verify_every_way(scheme, key, message, signature, **options):
    """One verdict speaks for all the ways, so they must not differ."""
    verdicts = scheme.verify_batch([key], [message], [signature], **options)
    try:
        keys = [scheme.VerifyingKey.from_bytes(key), scheme.PreparedKey.from_bytes(key)]
    except ValueError:
        keys = []
        verdicts.append(False)
    for each in keys:
        verdicts += each.verify_batch([message], [signature], **options)
        try:
            verdicts.append(good(each.verify, message, signature, **options) == "ok")
        except InvalidSignature:
            verdicts.append(False)
    assert len(set(verdicts)) == 1
    return "ok" if verdicts[0] else "reject"


def sign_every_way(key, message, **options):
    signature = key.sign(message, **options)
    assert key.sign_batch([b"", message], **options)[1] == signature
    return signature


def agree_every_way(key, peer):
    [in_batch] = key.agree_batch([peer])
    if in_batch is None:
        with pytest.raises(ValueError, match="public key"):
            key.agree(peer)
    else:
        assert key.agree(peer) == in_batch
    return in_batch


def answer_in_group(scheme, words):
    def point(word):
        return scheme.Point.from_bytes(read(word))

    def scalar(word):
        return scheme.Scalar.from_bytes(read(word))

    def key(word):
        return scheme.SigningKey.from_bytes(read(word))

    match words:
        case ["decode", p]:
            return "ok" if bytes(point(p)) == read(p) else "changed"
        case ["add", p, q]:
            return point(p) + point(q)
        case ["neg", p]:
            return -point(p)
        case ["xdouble", p, n]:
            return 2 ** int(n) * point(p)
        case ["mul", p, k]:
            return scalar(k) * point(p)
        case ["mulgen", k]:
            return scheme.Point.mul_base(scalar(k))
        case ["reduce", data]:
            return scheme.Scalar.reduce(read(data))
        case ["hash", "raw", data]:
            return scheme.Point.hash(read(data))
        case ["hash", name, data]:
            return scheme.Point.hash_prehashed(name, read(data))
        case ["keygen", seed]:
            secret = scheme.SigningKey.from_seed(read(seed))
            assert scheme.dh.SecretKey.from_seed(read(seed)).to_bytes() == secret.to_bytes()
            return secret
        case ["pubkey", secret]:
            return key(secret).verifying_key()
        case ["sign", secret, "-", "raw", data]:
            return sign_every_way(key(secret), read(data))
        case ["sign", secret, seed, "raw", data]:
            return key(secret).sign(read(data), seed=read(seed))
        case ["sign", secret, seed, name, data]:
            return key(secret).sign_prehashed(name, read(data), seed=read(seed))
        case ["verify", public, signature, "raw", data]:
            return verify_every_way(scheme, read(public), read(data), read(signature))
        case ["verify", public, signature, name, data]:
            plain, arguments = (
                scheme.VerifyingKey.from_bytes(read(public)),
                (read(data), read(signature)),
            )
            plain.verify_prehashed(name, *arguments)
            return good(plain.prepare().verify_prehashed, name, *arguments)
        case ["ecdh", secret, peer]:
            ours = scheme.dh.SecretKey.from_bytes(read(secret))
            shared, valid = ours.agree_hiding_failure(read(peer))
            assert agree_every_way(ours, read(peer)) == (shared if valid else None)
            return f"{shared.hex()} {'ok' if valid else 'fail'}"
        case ["raw-ecdh", k, peer]:
            return scheme.raw_ecdh(scalar(k), read(peer))
    raise AssertionError(words)


def answer_in_qdsa(scheme, words):
    strict, signer = words[0].endswith("-strict"), scheme.SigningKey
    match [words[0].removesuffix("-strict"), *map(read, words[1:])]:
        case ["pubkey", seed]:
            return signer.from_bytes(seed).verifying_key()
        case ["pubkey-unequivocal", seed]:
            return signer.from_bytes(seed).unequivocal_key()
        case ["sign" | "sign-unequivocal", seed, message]:
            return sign_every_way(signer.from_bytes(seed), message, strict=strict)
        case ["sign-x25519", secret, message]:
            return signer.from_x25519(secret).sign(message)
        case ["verify", public, signature, message]:
            return verify_every_way(scheme, public, message, signature, strict=strict)
        case ["verify-unequivocal", public, signature, message]:
            return good(scheme.UnequivocalKey.from_bytes(public).verify, message, signature)
        case ["dh-pubkey", secret]:
            return scheme.dh.SecretKey.from_bytes(secret).public_key()
        case ["dh", secret, peer]:
            return agree_every_way(scheme.dh.SecretKey.from_bytes(secret), peer) or "reject"
    raise AssertionError(words)


@each_scheme
def test_vectors(scheme):
    name, count = file_name(scheme), 0
    answer = answer_in_qdsa if name.startswith("qdsa") else answer_in_group
    for line in (ROOT / f"dev/conformance/vectors/{name}.txt").read_text("utf-8").splitlines():
        if not line.startswith(name):
            continue
        question, expected = line.split(" = ")
        words = question.split()[1:]
        if LEFT_OUT & {words[0], f"{name} {words[0]}"}:
            continue
        try:
            found = answer(scheme, words)
        except ValueError:
            found = "reject"
        if not isinstance(found, str):
            found = (found if isinstance(found, bytes) else found.to_bytes()).hex()
        assert found == expected, line
        count += 1
    assert count > 300
