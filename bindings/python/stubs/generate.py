#!/usr/bin/env python3
"""Writes each scheme's type stubs from the templates here. With --check, only compares. Needs ruff.

Each scheme has classes of its own, so that a type checker refuses a key of another.
"""

import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
PACKAGE = HERE.parent / "python" / "curtsig"

# The size of a signature, and the files of `src/api` that the scheme has.
SCHEMES = {
    "gls254": (48, ["groups", "raw_ecdh"]),
    "jq255e": (48, ["groups"]),
    "jq255s": (48, ["groups"]),
    "do255e": (64, ["groups", "seeds"]),
    "do255s": (64, ["groups", "seeds"]),
    "qdsa25519": (64, ["qdsa", "curve25519"]),
    "qdsa_kummer": (64, ["qdsa"]),
}
PUBLIC = """\
    def __bytes__(self) -> bytes: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ..."""


def ruff(path: Path, text: str, *arguments: str) -> str:
    command = ["ruff", *arguments, "--quiet", "--stdin-filename", str(path)]
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def stub(path: Path, signature_size: int, parts: list[str]) -> str:
    text = re.sub(
        r"#if (\w+)\n(.*?)#end\n",
        lambda block: block[2] if block[1] in parts else "",
        (HERE / f"{path.name}.in").read_text(encoding="utf-8"),
        flags=re.DOTALL,
    )
    names = re.findall(r"^(?:class |def |from \. import |(?=[A-Z]))(\w+)", text, re.MULTILINE)
    values = {
        "ALL": repr(sorted(set(names))),
        "PUBLIC": PUBLIC,
        "SIGNATURE_SIZE": str(signature_size),
        "STRICT": ", *, strict: bool = False" if "qdsa" in parts else "",
    }
    text = re.sub(r"@(\w+)@", lambda match: values[match[1]], text)
    text = "# Written by stubs/generate.py: do not edit.\n\n" + text
    return ruff(path, ruff(path, text, "check", "--fix-only"), "format")


def main() -> None:
    if sys.argv[1:] not in ([], ["--check"]):
        sys.exit("usage: generate.py [--check]")
    for scheme, (signature_size, parts) in SCHEMES.items():
        for path in (PACKAGE / scheme / "__init__.pyi", PACKAGE / scheme / "dh.pyi"):
            text = stub(path, signature_size, parts)
            if not sys.argv[1:]:
                path.parent.mkdir(exist_ok=True)
                path.write_text(text, encoding="utf-8")
            elif path.read_text(encoding="utf-8") != text:
                sys.exit(f"{path} is out of date: run stubs/generate.py")


if __name__ == "__main__":
    main()
