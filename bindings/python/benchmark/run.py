"""Times the installed package beside the same calls in Rust, and beside Ed25519 in Python.

    python run.py [SCHEME...]

It needs PyNaCl, cryptography, NumPy and pyarrow, and builds its Rust side with Cargo. The two sides
take turns on one core, and each figure is the 10th percentile of their passes over 256 items.
"""

import argparse
import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import nacl.signing
import numpy as np
import pyarrow as pa
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

import curtsig

ITEMS = 256
MESSAGES = [bytes([i]) * 32 for i in range(ITEMS)]
SCHEMES = ["gls254", "jq255e", "jq255s", "do255e", "do255s", "qdsa25519", "qdsa_kummer"]
# An array has a fixed cost of some microseconds, and is for more rows than a list.
REPEATS_IN_ARRAYS = 16

Pass = Callable[[], object]
Timer = Callable[[], float]


def timer(one_pass: Pass, items: int = ITEMS) -> Timer:
    """Nanoseconds an item, with warm caches."""

    def measure() -> float:
        one_pass()
        began = time.perf_counter_ns()
        one_pass()
        return (time.perf_counter_ns() - began) / items

    return measure


def race(timers: list[Timer], rounds: int) -> list[float]:
    times = [[measure() for measure in timers] for _ in range(rounds)]
    return [sorted(column)[rounds // 10] for column in zip(*times, strict=True)]


def signing(keys: list[Any]) -> Pass:
    rows = list(zip(keys, MESSAGES, strict=True))

    def one_pass() -> None:
        for key, message in rows:
            key.sign(message)

    return one_pass


def verifying(keys: list[Any], first: list[bytes], second: list[bytes]) -> Pass:
    rows = list(zip(keys, first, second, strict=True))

    def one_pass() -> None:
        for key, a, b in rows:
            key.verify(a, b)

    return one_pass


def forms(call: Callable[..., object], keys: list[Any], *columns: list[bytes]) -> list[Timer]:
    """A batch of lists, of NumPy arrays and of Arrow columns. `keys` may be empty."""
    long = [column * REPEATS_IN_ARRAYS for column in columns]
    arrays = [np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1) for rows in long]
    arrow = [pa.array(rows, pa.binary()) for rows in long]
    first, long_first = ([keys], [keys * REPEATS_IN_ARRAYS]) if keys else ([], [])
    return [
        timer(lambda: call(*first, *columns)),
        timer(lambda: call(*long_first, *arrays), ITEMS * REPEATS_IN_ARRAYS),
        timer(lambda: call(*long_first, *arrow), ITEMS * REPEATS_IN_ARRAYS),
    ]


def cases(scheme: Any) -> dict[str, list[Timer]]:
    keys = [scheme.SigningKey.generate() for _ in range(ITEMS)]
    public = [key.verifying_key() for key in keys]
    signatures = [key.sign(message) for key, message in zip(keys, MESSAGES, strict=True)]
    secret = scheme.dh.SecretKey.generate()
    peers = [bytes(scheme.dh.SecretKey.generate().public_key()) for _ in range(ITEMS)]
    assert all(scheme.verify_batch(public, MESSAGES, signatures))

    def agree() -> None:
        for peer in peers:
            secret.agree(peer)

    prepared, by_first = public[0].prepare(), keys[0].sign_batch(MESSAGES)
    return {
        "sign": [timer(signing(keys))],
        "verify": [timer(verifying(public, MESSAGES, signatures))],
        "agree": [timer(agree)],
        "sign_batch": forms(keys[0].sign_batch, [], MESSAGES),
        "verify_batch": forms(scheme.verify_batch, public, MESSAGES, signatures),
        "prepared_batch": forms(prepared.verify_batch, [], MESSAGES, by_first),
        "agree_batch": forms(secret.agree_batch, [], peers),
    }


def beside_rust(rust: subprocess.Popen[str], name: str, rounds: int) -> None:
    def in_rust(operation: str) -> Timer:
        def measure() -> float:
            assert rust.stdout
            print(name, operation, file=rust.stdin, flush=True)
            return float(rust.stdout.readline())

        return measure

    for operation, timers in cases(getattr(curtsig, name)).items():
        base, *ours = race([in_rust(operation), *timers], rounds)
        if len(ours) == 1:
            verdict = f"a call adds {(ours[0] - base) / 1000:.2f}"
        else:
            rates = (f"{base / each:.0%}" for each in ours)
            verdict = "of Rust's rate: lists {}, NumPy {}, Arrow {}".format(*rates)
        print(f"{name:12}{operation:15}{base / 1000:7.2f}{ours[0] / 1000:8.2f}  {verdict}")


def beside_ed25519(name: str, rounds: int) -> None:
    sodium = [nacl.signing.SigningKey.generate() for _ in range(ITEMS)]
    openssl = [Ed25519PrivateKey.generate() for _ in range(ITEMS)]
    by_sodium = [key.sign(m).signature for key, m in zip(sodium, MESSAGES, strict=True)]
    by_openssl = [key.sign(m) for key, m in zip(openssl, MESSAGES, strict=True)]
    peers = {
        "sign": [signing(sodium), signing(openssl)],
        "verify": [
            verifying([key.verify_key for key in sodium], MESSAGES, by_sodium),
            verifying([key.public_key() for key in openssl], by_openssl, MESSAGES),
        ],
    }
    ours = cases(getattr(curtsig, name))
    for operation, passes in peers.items():
        time_taken, a, b = race([*ours[operation], *map(timer, passes)], rounds)
        print(
            f"{name:12}{operation:15}{'':7}{time_taken / 1000:8.2f}  "
            f"{min(a, b) / time_taken:.1f} times as fast as the faster Ed25519: "
            f"PyNaCl {a / 1000:.1f}, cryptography {b / 1000:.1f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description="Times curtsig beside Rust and Ed25519.")
    parser.add_argument("schemes", nargs="*", default=SCHEMES[:2], help=", ".join(SCHEMES))
    parser.add_argument("--rounds", type=int, default=40)
    arguments = parser.parse_args()
    if unknown := set(arguments.schemes) - set(SCHEMES):
        parser.error(f"no such scheme: {', '.join(unknown)}")

    cargo, here = ["--quiet", "--release", "--locked"], Path(__file__).parent
    subprocess.run(["cargo", "build", *cargo], cwd=here, check=True)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    print(f"{'µs an item, on ' + curtsig.backend():27}{'Rust':>7}{'Python':>8}")
    with subprocess.Popen(
        ["cargo", "run", *cargo], cwd=here, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as rust:
        for name in arguments.schemes:
            beside_rust(rust, name, arguments.rounds)
            beside_ed25519(name, arguments.rounds)


if __name__ == "__main__":
    main()
