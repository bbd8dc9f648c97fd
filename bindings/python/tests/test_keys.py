"""Single calls: what they take, what they refuse, and what keeps secrets in."""

import array
import copy
import ctypes
import hashlib
import json
import mmap
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pytest

from curtsig import InvalidSignature, gls254, jq255e
from support import each_group, each_scheme, pair


@pytest.mark.parametrize("size", [0, 8, 8000])
def test_any_buffer_is_a_message(size):
    (key, public), data = pair(gls254), bytes(i % 251 for i in range(size))
    numbers = np.frombuffer(data, np.uint8)
    buffers = [
        bytearray(data),
        memoryview(b"?" + data)[1:],
        array.array("I", data),
        (ctypes.c_char * size).from_buffer_copy(data),
        numbers.view(np.float64),
        numbers.repeat(2)[::2],
        np.asfortranarray(numbers.reshape(size // 4, 4)),
        pa.py_buffer(data),
    ]
    if size:
        buffers.append(mmap.mmap(-1, size))
        buffers[-1].write(data)
    for buffer in buffers:
        assert key.sign(buffer) == key.sign(data)
        public.verify(buffer, bytearray(key.sign(data)))
    # Each view has been released.
    buffers[0].append(0)


@pytest.mark.parametrize("message", ["text", np.str_("text"), 5, None, [1], np.array([b"", None])])
def test_other_types_are_refused(message):
    with pytest.raises(TypeError, match="expected a b"):
        gls254.SigningKey.generate().sign(message)


@each_scheme
def test_errors_name_the_cause(scheme):
    key, public = pair(scheme)
    signature = key.sign(b"yes")
    assert type(signature) is bytes
    with pytest.raises(InvalidSignature, match="does not match"):
        public.verify(b"no", signature)
    with pytest.raises(InvalidSignature, match=f"has {scheme.SIGNATURE_SIZE} bytes, not 3"):
        public.verify(b"yes", b"abc")
    dh = scheme.dh
    for kind in [
        scheme.SigningKey,
        scheme.VerifyingKey,
        scheme.PreparedKey,
        dh.SecretKey,
        dh.PublicKey,
    ]:
        with pytest.raises(ValueError, match="key has 32 bytes, not 31"):
            kind.from_bytes(bytes(31))
        with pytest.raises(TypeError):
            kind()
    with pytest.raises(ValueError, match="not a public key"):
        scheme.VerifyingKey.from_bytes(bytes(32))
    other = jq255e if scheme is gls254 else gls254
    for peer in [public, other.dh.SecretKey.generate().public_key()]:
        with pytest.raises(TypeError, match=f"expected a {dh.__name__}.PublicKey"):
            dh.SecretKey.generate().agree(peer)


def test_hash_functions_go_by_the_names_of_hashlib():
    key, public = pair(jq255e)
    digest = hashlib.sha3_256(b"abc")
    signature = key.sign_prehashed(digest.name, digest.digest())
    public.verify_prehashed("sha3256", digest.digest(), signature)
    with pytest.raises(InvalidSignature):
        public.verify_prehashed("sha256", digest.digest(), signature)
    with pytest.raises(ValueError, match="unknown hash function"):
        key.sign_prehashed("md5", bytes(16))
    with pytest.raises(ValueError, match="has 32 bytes, not 16"):
        key.sign_prehashed("sha256", bytes(16))


@each_scheme
def test_secrets_stay_in(scheme):
    secrets = [scheme.SigningKey.generate(), scheme.dh.SecretKey.generate()]
    secrets += [scheme.Scalar.random()] if hasattr(scheme, "Scalar") else []
    for secret in secrets:
        kind = type(secret)
        assert repr(secret) == str(secret) == f"<{kind.__module__}.{kind.__name__}>"
        assert kind.from_bytes(secret.to_bytes()).to_bytes() == secret.to_bytes()
        for leak in [copy.deepcopy, json.dumps, vars, bytes, memoryview]:
            with pytest.raises(TypeError):
                leak(secret)
        for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
            with pytest.raises(TypeError, match="secret"):
                pickle.dumps(secret, protocol)


@each_scheme
def test_public_values_pickle_as_their_bytes(scheme):
    key, public = pair(scheme)
    values = [public, public.prepare(), scheme.dh.SecretKey.generate().public_key()]
    values += [scheme.Point.hash(b"")] if hasattr(scheme, "Point") else []
    values += [key.unequivocal_key()] if hasattr(scheme, "UnequivocalKey") else []
    for value in values:
        stored = pickle.dumps(value)
        loaded = pickle.loads(stored)
        assert len(stored) < 200
        assert (type(loaded), loaded, hash(loaded)) == (type(value), value, hash(value))
        assert bytes(value).hex() in repr(value)
        assert value != bytes(value)
    assert public.prepare().verifying_key() == public != pair(scheme)[1]


def test_a_fresh_process_loads_a_pickle():
    peer = gls254.dh.SecretKey.generate().public_key()
    program = "import pickle, sys; print(pickle.load(sys.stdin.buffer))"
    shown = subprocess.check_output([sys.executable, "-c", program], input=pickle.dumps(peer))
    assert shown.decode().strip() == repr(peer)


@each_scheme
def test_threads_share_keys(scheme):
    key, public = pair(scheme)
    prepared, messages = public.prepare(), [bytes([i]) * 5000 for i in range(40)]
    with ThreadPoolExecutor(4) as pool:
        signatures = list(pool.map(key.sign, messages))
        assert list(pool.map(prepared.verify, messages, signatures)) == [None] * 40


@pytest.mark.parametrize("in_batch", [False, True])
def test_a_changing_message_is_signed_from_a_copy(in_batch):
    # The other thread flips one byte. A signer that read the original twice would sooner or later
    # pair the nonce of one message with the challenge of the other.
    key, message, done = gls254.SigningKey.generate(), bytearray(1 << 18), threading.Event()
    honest = {key.sign(bytes([first]) + message[1:]) for first in (0, 1)}

    def flip():
        while not done.is_set():
            message[0] ^= 1

    view, seen = memoryview(message).toreadonly(), set()
    thread = threading.Thread(target=flip)
    thread.start()
    try:
        for _ in range(100):
            seen.add(key.sign_batch([view])[0] if in_batch else key.sign(view))
    finally:
        done.set()
        thread.join()
    assert seen == honest


@each_group
def test_scalars_follow_the_integers(scheme):
    a, b, order = scheme.Scalar.random(), scheme.Scalar.hash(b"b"), scheme.ORDER
    x, y = int(a), int(b)
    assert pow(2, order - 1, order) == 1
    assert [int(v) for v in (a + b, a - b, a * b, -a, 3 - a, 3 + a, -3 * a, a / b, 1 / a)] == [
        v % order
        for v in (
            x + y,
            x - y,
            x * y,
            -x,
            3 - x,
            3 + x,
            -3 * x,
            x * pow(y, -1, order),
            pow(x, -1, order),
        )
    ]
    assert scheme.Scalar(x - order**3) == a == x != b
    assert a * a.invert() == 1
    assert a
    assert not scheme.Scalar(order)
    with pytest.raises(ZeroDivisionError):
        a / 0
    with pytest.raises(TypeError):
        a + 1.0
    with pytest.raises(TypeError):
        hash(a)


@each_group
def test_points_form_a_group(scheme):
    g, h, k = (
        scheme.Point.GENERATOR,
        scheme.Point.from_uniform_bytes(bytes(range(64))),
        scheme.Scalar.random(),
    )
    assert k * g == g * k == scheme.Point.mul_base(k) != g
    assert g + h - g == h == -(-1 * h)
    assert scheme.ORDER * h == scheme.Point.IDENTITY == scheme.Point.multiscalar_mul([])
    assert scheme.Point.multiscalar_mul([(k, g), (2, h), (-k, h)]) == k * g + (2 - k) * h
    other = jq255e if scheme is gls254 else gls254
    for wrong in [lambda: g + other.Point.GENERATOR, lambda: other.Scalar(1) * g, lambda: g * g]:
        with pytest.raises(TypeError):
            wrong()
