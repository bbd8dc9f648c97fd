"""Key files and tokens, against the frozen samples that the command's tests read too."""

import pickle

import pytest

from curtsig import InvalidSignature, Key, TokenSigner, TokenVerifier
from support import NAMES, ROOT, each_scheme, file_name

SAMPLES = ROOT / "crates/curtsig-formats/tests/samples"
SIGNERS = [name.replace("_", "-") for name in NAMES] + ["x25519"]


def sample(name):
    return (SAMPLES / "v1" / name).read_bytes()


def keys(name):
    return Key.parse(sample(f"{name}.key")), Key.parse(sample(f"{name}.pub").decode())


@pytest.mark.parametrize("name", SIGNERS)
def test_key_files_are_read_and_written_again(name):
    secret, public = keys(name)
    assert sample(f"{name}.key").decode().endswith(secret.to_text())
    assert sample(f"{name}.pub").decode().endswith(public.to_text())
    assert secret.to_public() == public != secret
    assert (secret.is_secret, public.is_secret, secret.id) == (True, False, public.id)

    signer, message = secret.signing_key(), sample("message.txt")
    options = {"strict": True} if secret.scheme.startswith("qdsa") else {}
    assert signer.sign(message, **options) == sample(f"{name}.sig")
    assert signer.verifying_key() == public.verifying_key()
    again = Key.from_bytes(secret.scheme, signer.to_bytes(), secret=True, purpose=secret.purpose)
    assert again.to_text() == secret.to_text()


@pytest.mark.parametrize("encoding", ["base64", "base45"])
@pytest.mark.parametrize("name", SIGNERS)
def test_tokens_are_those_of_the_command(name, encoding):
    (secret, public), token = keys(name), sample(f"{name}.{encoding}").decode().strip()
    signer = TokenSigner(secret, context="gala", encoding=encoding)
    verifier = TokenVerifier([keys("jq255s")[1], public], context="gala", encoding=encoding)
    verifier = pickle.loads(pickle.dumps(verifier))
    assert signer.sign(b"seat 14") == token
    assert verifier.verify(token) == verifier.verify(token.encode() + b"\n") == b"seat 14"
    with pytest.raises(InvalidSignature, match="another key or context"):
        TokenVerifier(public, encoding=encoding).verify(token)
    with pytest.raises(InvalidSignature, match=f"not a {encoding} token"):
        verifier.verify("?")

    payloads = [None, *(b"x" * i for i in range(140))]
    tokens = signer.sign_batch(payloads)
    assert verifier.verify_batch([token[:-3], *tokens]) == [None, *payloads]


@each_scheme
def test_agreement_is_that_of_the_command(scheme):
    name = file_name(scheme)
    ours, peer = keys(f"{name}-agree")[0], Key.parse(sample(f"{name}-peer.pub"))
    assert ours.agree(peer).hex() == sample(f"{name}.shared").decode().strip()
    fresh = Key.generate(scheme.__name__.removeprefix("curtsig."), purpose="agree")
    assert fresh.agree(ours.to_public()) == ours.agree(fresh.to_public())


def test_x25519_keys_of_other_programs():
    secret = keys("x25519")[0]
    for name in ["secret.pem", "secret.der", "secret.age"]:
        assert Key.parse((SAMPLES / "x25519" / name).read_bytes()) == secret
    assert Key.parse_wireguard((SAMPLES / "x25519/secret.wg").read_text(), secret=True) == secret


def test_passphrases():
    secret, encrypted = keys("gls254")[0], sample("gls254-armoured.age")
    assert Key.parse(encrypted, passphrase="correct horse") == secret
    assert Key.parse(secret.to_text(passphrase="ours"), passphrase="ours") == secret
    with pytest.raises(ValueError, match="needs its passphrase"):
        Key.parse(encrypted)
    with pytest.raises(ValueError, match="passphrase"):
        secret.to_text(passphrase="")


def test_only_public_keys_pickle_or_print():
    secret, public = keys("jq255e")
    assert pickle.loads(pickle.dumps(public)) == public
    assert repr(secret) == f"<curtsig.Key jq255e {public.id}: a secret signing key>"
    for holder in [secret, TokenSigner(secret)]:
        with pytest.raises(TypeError, match="secret"):
            pickle.dumps(holder)


def test_the_wrong_kind_of_key_is_refused():
    (secret, public), (agreer, _) = keys("jq255e"), keys("jq255e-agree")
    for wrong, cause in [
        (lambda: TokenSigner(public), "but this is a public"),
        (lambda: TokenVerifier(secret), "but this is a secret"),
        (lambda: TokenVerifier([]), "no key"),
        (lambda: TokenSigner(secret, encoding="hex"), "base45"),
        (lambda: TokenSigner(secret).sign_batch([b"", bytes(1 << 20)]), r"payloads\[1\]: too long"),
        (public.secret_bytes, "no secret"),
        (agreer.signing_key, "agreement"),
        (agreer.verifying_key, "agreement"),
        (lambda: secret.agree(public), "agreement"),
        (lambda: Key.generate("ed25519"), "unknown scheme"),
        (lambda: Key.parse(public.to_text()[:-9]), "truncated"),
    ]:
        with pytest.raises(ValueError, match=cause):
            wrong()
