# Written by stubs/generate.py: do not edit.

from collections.abc import Sequence
from typing import Any, Final, final, overload

from typing_extensions import disjoint_base

from curtsig._types import Bytes, Column

from . import dh as dh

__all__ = ["SIGNATURE_SIZE", "PreparedKey", "SigningKey", "VerifyingKey", "dh", "verify_batch"]

SIGNATURE_SIZE: Final = 64

@final
class SigningKey:
    @staticmethod
    def generate() -> SigningKey: ...
    @staticmethod
    def from_bytes(data: Bytes) -> SigningKey: ...
    def to_bytes(self) -> bytes: ...
    def verifying_key(self) -> VerifyingKey: ...
    def sign(self, message: Bytes, *, strict: bool = False) -> bytes: ...
    @overload
    def sign_batch(
        self, messages: Sequence[Bytes | None], *, strict: bool = False
    ) -> list[bytes | None]: ...
    @overload
    def sign_batch(self, messages: Column[Bytes], *, strict: bool = False) -> Any: ...

@disjoint_base
class VerifyingKey:
    @classmethod
    def from_bytes(cls, data: Bytes) -> VerifyingKey: ...
    def to_bytes(self) -> bytes: ...
    def prepare(self) -> PreparedKey: ...
    def verify(self, message: Bytes, signature: Bytes, *, strict: bool = False) -> None: ...
    @overload
    def verify_batch(
        self,
        messages: Sequence[Bytes | None],
        signatures: Sequence[Bytes | None],
        *,
        strict: bool = False,
    ) -> list[bool]: ...
    @overload
    def verify_batch(
        self, messages: Column[Bytes], signatures: Column[Bytes], *, strict: bool = False
    ) -> Any: ...
    def __bytes__(self) -> bytes: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class PreparedKey(VerifyingKey):
    @classmethod
    def from_bytes(cls, data: Bytes) -> PreparedKey: ...
    def verifying_key(self) -> VerifyingKey: ...

@overload
def verify_batch(
    keys: Sequence[VerifyingKey | Bytes | None],
    messages: Sequence[Bytes | None],
    signatures: Sequence[Bytes | None],
    *,
    strict: bool = False,
) -> list[bool]: ...
@overload
def verify_batch(
    keys: Column[VerifyingKey | Bytes],
    messages: Column[Bytes],
    signatures: Column[Bytes],
    *,
    strict: bool = False,
) -> Any: ...
