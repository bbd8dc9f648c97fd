"""Batches of lists, NumPy arrays and Arrow columns."""

import signal
import subprocess
import sys
import threading
import time
import tracemalloc

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import curtsig
from curtsig import gls254, jq255e
from support import ROOT, each_scheme, pair

# More than one run, and on both sides of the 12 bytes that an Arrow view holds itself.
MESSAGES = [bytes([i % 255 + 1]) * (i % 30) for i in range(300)]


def table(rows):
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)


@each_scheme
def test_each_row_has_its_own_verdict(scheme):
    (key, public), (_, stranger) = pair(scheme), pair(scheme)
    messages = [None if i % 11 == 5 else message for i, message in enumerate(MESSAGES)]
    signatures = key.sign_batch(messages)
    assert signatures == [None if m is None else key.sign(m) for m in messages]

    expected = [message is not None for message in messages]
    signatures[1], signatures[129], signatures[299] = signatures[2], b"short", None
    expected[1], expected[129], expected[299] = False, False, False
    assert public.verify_batch(messages, signatures) == expected
    assert public.prepare().verify_batch(iter(messages), tuple(signatures)) == expected

    keys = [public, stranger, public.prepare(), stranger, None] + [public] * 295
    expected[3], expected[4] = False, False
    assert scheme.verify_batch(keys, messages, signatures) == expected
    encoded = [key and bytes(key) for key in keys]
    mixed = [both[i % 2] for i, both in enumerate(zip(keys, encoded, strict=True))]
    assert scheme.verify_batch(mixed, messages, signatures) == expected
    encoded[6], encoded[7], expected[6], expected[7] = bytes(32), b"short", False, False
    assert scheme.verify_batch(encoded, messages, signatures) == expected
    assert scheme.verify_batch(pa.array(encoded), messages, signatures).to_pylist() == expected


@each_scheme
def test_each_peer_has_its_own_secret(scheme):
    ours, others = (
        scheme.dh.SecretKey.generate(),
        [scheme.dh.SecretKey.generate() for _ in range(130)],
    )
    peers = [other.public_key() for other in others]
    expected = [other.agree(ours.public_key()) for other in others]
    assert ours.agree_batch(table([bytes(peer) for peer in peers])) == expected
    assert ours.agree_batch([None, bytes(32), b"short", *peers]) == [None] * 3 + expected


class ForeignStream:
    """A column of another library, such as Polars."""

    def __init__(self, column):
        self.__arrow_c_stream__ = column.__arrow_c_stream__


@pytest.mark.parametrize("kind", [pa.binary(), pa.large_binary(), pa.binary_view()], ids=str)
def test_arrow_columns(kind):
    key, public = pair(gls254)
    rows = [None if i % 7 == 3 else message for i, message in enumerate(MESSAGES)]
    whole = pa.array([b"cut off"] * 3 + rows, kind).slice(3)
    chunked = pa.chunked_array([whole[:13], pa.array([], kind), whole[13:]])
    for messages in [whole, chunked, ForeignStream(chunked)]:
        signatures = key.sign_batch(messages)
        signatures.validate(full=True)
        assert signatures.type == pa.binary(48)
        assert signatures.to_pylist() == key.sign_batch(rows)
        verdicts = public.verify_batch(
            messages, pa.concat_arrays([signatures[1:2], signatures[1:]])
        )
        assert verdicts.to_pylist() == [False] + [row is not None for row in rows[1:]]
    assert public.verify_batch(whole[9:], signatures[9:]).false_count == whole[9:].null_count
    assert key.sign_batch(pa.nulls(2)).to_pylist() == [None, None]
    assert len(public.verify_batch(whole[:0], key.sign_batch(whole[:0]))) == 0


def test_numpy_arrays():
    key, public = pair(gls254)
    rows = np.arange(300 * 8, dtype=np.uint32).reshape(300, 8)
    strings = np.array(MESSAGES)
    for messages in [rows, rows[::2, 1:5], rows[:, :0], rows[:0], rows.view("V32")[:, 0], strings]:
        signatures = key.sign_batch(messages)
        assert (signatures.dtype, signatures.shape) == (np.uint8, (len(messages), 48))
        assert [bytes(row) for row in signatures] == [key.sign(row) for row in messages]
        signatures[1:2, 0] ^= 1
        verdicts = public.verify_batch(messages, signatures)
        assert verdicts.dtype == bool
        assert verdicts.tolist() == [i != 1 for i in range(len(messages))]

    # Indexing drops the zero at the end of such a signature; a batch must not.
    message = next(m for i in range(10**5) if key.sign(m := b"%d" % i).endswith(b"\0"))
    assert public.verify_batch([message], np.array([key.sign(message)])).tolist() == [True]

    objects = np.array([b"a\0", None], object)
    assert key.sign_batch(objects).tolist() == [key.sign(b"a\0"), None]
    assert public.verify_batch(objects, key.sign_batch(objects)).tolist() == [True, False]


def test_one_long_string_does_not_spoil_a_numpy_array():
    key, public = pair(gls254)
    message = next(m for i in range(10**5) if key.sign(m := b"%d" % i).endswith(b"\0"))
    signatures = np.array([key.sign(message), key.sign(message) + b"!", b"short"])
    assert public.verify_batch([message] * 3, signatures).tolist() == [True, False, False]


@pytest.mark.parametrize("index", [pa.int8(), pa.uint32(), pa.int64()], ids=str)
def test_dictionary_encoded_columns(index):
    (key, public), (_, stranger) = pair(gls254), pair(gls254)

    def encoded(values, places):
        dictionary = pa.array([b"cut off", *values]).slice(1)
        return pa.DictionaryArray.from_arrays(pa.array([0, *places], index), dictionary).slice(1)

    messages = encoded([b"a", None, b"b"], [2, 0, 1, None, 0])
    signatures = key.sign_batch(messages)
    assert signatures.to_pylist() == key.sign_batch([b"b", b"a", None, None, b"a"])
    keys = pa.chunked_array(
        [encoded([bytes(public)], [0, 0, 0]), encoded([bytes(public), bytes(stranger)], [0, 1])]
    )
    verdicts = gls254.verify_batch(keys, messages, signatures.dictionary_encode())
    assert verdicts.to_pylist() == [True, True, False, False, False]


def released():
    view = memoryview(b"gone")
    view.release()
    return view


@pytest.mark.parametrize("bad", ["text", 5, [1], np.array([None]), released(), pair(jq255e)[1]])
def test_a_row_of_a_wrong_type_spoils_only_itself(bad):
    (key, public), ours = pair(gls254), gls254.dh.SecretKey.generate()
    signature, peer = key.sign(b"a"), ours.public_key()
    keys, messages, signatures = [public] * 4, [b"a"] * 4, [signature] * 4
    keys[0] = messages[1] = signatures[2] = bad
    assert gls254.verify_batch(keys, messages, signatures) == [False, False, False, True]
    assert ours.agree_batch([bad, peer]) == [None, ours.agree(peer)]
    with pytest.warns(RuntimeWarning, match=r"2 rows are not signed. messages\[1\]: "):
        assert key.sign_batch([b"a", bad, None, bad]) == [signature, None, None, None]


def test_an_iterable_may_refill_one_buffer():
    def refilled(rows):
        buffer = bytearray()
        for row in rows:
            # This fails if a view of the buffer is still held.
            buffer[:] = row
            yield buffer

    pairs, messages = [pair(gls254) for _ in range(3)], [b"a", b"bb", b"c"]
    (key, public), keys = pairs[2], [bytes(public) for _, public in pairs]
    signatures = key.sign_batch(refilled(messages))
    assert signatures == key.sign_batch(messages)
    assert public.verify_batch(refilled(messages), signatures) == [True] * 3
    assert public.verify_batch([b"c"] * 3, refilled(signatures)) == [False, False, True]
    assert gls254.verify_batch(refilled(keys), messages, signatures) == [False, False, True]
    ours = gls254.dh.SecretKey.generate()
    assert ours.agree_batch(refilled(keys)) == ours.agree_batch(keys)

    secret = curtsig.Key.generate()
    tokens = [
        token.encode() for token in curtsig.TokenSigner(secret).sign_batch(refilled(messages))
    ]
    assert curtsig.TokenVerifier(secret.to_public()).verify_batch(refilled(tokens)) == messages


def test_long_messages_end_a_run_early():
    key, public = pair(gls254)
    messages = [bytes([i]) * (i * 100_000) for i in range(12)]
    signatures = key.sign_batch([bytearray(m) if len(m) % 3 else m for m in messages])
    assert public.verify_batch(messages, signatures) == [True] * 12


def test_columns_are_verified_in_place():
    key, public = pair(gls254)
    rows = np.zeros((8, 1 << 20), np.uint8)
    signatures, column = key.sign_batch(rows), pa.array([bytes(row) for row in rows])
    public.verify_batch(column[:0], [])
    pool = pa.proxy_memory_pool(usual := pa.default_memory_pool())
    pa.set_memory_pool(pool)
    tracemalloc.start()
    try:
        assert public.verify_batch(rows, signatures).all()
        assert public.verify_batch(column, signatures).true_count == 8
        assert tracemalloc.get_traced_memory()[1] + pool.max_memory() < 1 << 20
    finally:
        tracemalloc.stop()
        pa.set_memory_pool(usual)


@pytest.mark.parametrize(
    ("messages", "signatures", "error", "cause"),
    [
        (b"one message", [], TypeError, "messages: expected a list"),
        (5, [], TypeError, "messages: expected a list"),
        ([None, "text"], [], TypeError, r"messages\[1\]: expected a bytes-like object, not str"),
        ([b"", b""], [b""], ValueError, "2 messages, but 1 signatures"),
        (pa.array(["text"]), [b""], TypeError, "binary column, not string"),
        (pa.array([1], pa.decimal128(5)), [b""], TypeError, "binary column, not decimal"),
        (np.array(["text"]), [b""], TypeError, "not of <U4"),
        (np.zeros(4, np.uint8), [b""], TypeError, r"with shape \(4,\)"),
        (np.ma.array([b""], mask=[True]), [b""], TypeError, "masked"),
        (
            [b""],
            np.zeros((1, 64), np.uint8),
            ValueError,
            "signatures: each row has 48 bytes, not 64",
        ),
    ],
)
def test_bad_columns_are_refused(messages, signatures, error, cause):
    with pytest.raises(error, match=cause):
        pair(gls254)[1].verify_batch(messages, signatures)


def test_bad_keys_and_damaged_offsets_are_refused():
    public, foreign = pair(gls254)[1], pair(jq255e)[1]
    with pytest.raises(TypeError, match=r"keys\[0\]: expected a curtsig.gls254.VerifyingKey"):
        gls254.verify_batch([foreign] * 2, [b""] * 2, [b""] * 2)
    with pytest.raises(ValueError, match="2 messages, but 1 keys"):
        gls254.verify_batch([public], [b""] * 2, [b""] * 2)
    offsets = pa.py_buffer(np.array([0, 1000, 4], np.int32))
    damaged = pa.Array.from_buffers(pa.binary(), 2, [None, offsets, pa.py_buffer(b"abcd")])
    with pytest.raises(ValueError, match="out of bounds"):
        public.verify_batch(damaged, [b""] * 2)


def test_a_batch_releases_the_gil():
    key, public = pair(jq255e)
    ours = jq255e.dh.SecretKey.generate()
    rows, signatures = [b""] * 20_000, [key.sign(b"")] * 20_000
    batches = [
        (key.sign_batch, [rows]),
        (public.verify_batch, [rows, signatures]),
        (ours.agree_batch, [[ours.public_key()] * 10_000]),
    ]
    # Now a thread runs on until it lets go of its own accord.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        for batch, arguments in batches:
            results = []
            thread = threading.Thread(
                target=lambda b=batch, a=arguments, r=results: r.append(b(*a))
            )
            thread.start()
            still_at_work = not results
            thread.join()
            assert still_at_work
            assert results
    finally:
        sys.setswitchinterval(interval)


def test_a_signal_ends_a_long_batch():
    public, signature = pair(gls254)[1], bytes(48)
    handler = signal.signal(signal.SIGALRM, signal.default_int_handler)
    began = time.monotonic()
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        with pytest.raises(KeyboardInterrupt):
            # A terabyte.
            public.verify_batch([bytes(1 << 20)] * 10**6, [signature] * 10**6)
    finally:
        signal.signal(signal.SIGALRM, handler)
    assert time.monotonic() - began < 60


def test_the_dask_example_counts_rows_on_two_worker_processes(tmp_path):
    key = curtsig.Key.generate("gls254")
    (tmp_path / "issuer.pub").write_text(key.to_public().to_text())
    (tmp_path / "rows").mkdir()
    for part in range(3):
        messages = [b"%d %d" % (part, i) for i in range(1000)]
        signatures = key.signing_key().sign_batch(pa.array(messages))
        messages[7], messages[8], messages[999] = b"forged", None, b"forged"
        rows = pa.table({"message": messages, "signature": signatures})
        pq.write_table(rows, tmp_path / "rows" / f"{part}.parquet", row_group_size=400)

    command = [
        sys.executable,
        ROOT / "bindings/python/examples/verify_parquet.py",
        "issuer.pub",
        "rows",
    ]
    done = subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True, timeout=300)
    assert (done.stdout, done.returncode) == ("2991 good, 9 bad\n", 1)
