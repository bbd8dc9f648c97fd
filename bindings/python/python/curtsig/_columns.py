"""Describes NumPy arrays and Arrow columns to `column.rs`, and makes results of their kind.

Neither package is imported until an argument needs it.
"""

import sys
from collections.abc import Iterable
from enum import IntEnum
from typing import Any, Literal, NamedTuple

# What became of a row, as in `batch.rs`.
GOOD, NULL = 1, 2


class Kind(IntEnum):
    """The greatest among the arguments is that of the result."""

    LIST = 0
    NUMPY_OBJECTS = 1
    NUMPY = 2
    ARROW = 3


class Chunk(NamedTuple):
    """Rows `offset` to `offset + length`, each with `width` bytes in the first buffer."""

    layout: Literal["fixed", "padded", "offsets", "views"]
    width: int
    offset: int
    length: int
    validity: object
    buffers: list[object]


Source = tuple[Kind, list[object], list[Chunk]]


def read(name: str, column: object, width: int | None) -> Source:
    """The rows of the argument `name`. A good one has `width` bytes, if that is known."""
    numpy = sys.modules.get("numpy")
    source: Source
    if numpy and isinstance(column, numpy.ndarray):
        source = _read_numpy(name, column, width)
    elif hasattr(column, "__arrow_c_array__") or hasattr(column, "__arrow_c_stream__"):
        source = Kind.ARROW, [], _read_arrow(name, column)
    elif isinstance(column, Iterable) and not isinstance(
        column, str | bytes | bytearray | memoryview
    ):
        source = Kind.LIST, list(column), []
    else:
        found = type(column).__name__
        raise TypeError(f"{name}: expected a list, a NumPy array or an Arrow column, not {found}")
    for chunk in source[2]:
        if chunk.layout == "fixed" and width not in (None, chunk.width):
            raise ValueError(f"{name}: each row has {width} bytes, not {chunk.width}")
    return source


def _read_numpy(name: str, array: Any, width: int | None) -> Source:
    import numpy as np

    if hasattr(array, "mask"):
        raise TypeError(f"{name}: a masked array has no place for nulls; use a list or Arrow")
    kind, shape = array.dtype.kind, array.shape
    if len(shape) == 1 and kind == "O":
        return Kind.NUMPY_OBJECTS, array.tolist(), []
    has_rows = kind in "SV" if len(shape) == 1 else len(shape) > 1 and kind in "biufc"
    if not has_rows or array.dtype.hasobject:
        raise TypeError(
            f"{name}: expected an array of byte strings, or of numbers with a row for each item, "
            f"not of {array.dtype} with shape {shape}"
        )
    if shape[0] == 0:
        return Kind.NUMPY, [], []
    data = np.ascontiguousarray(array).reshape(-1).view(np.uint8)
    # A message is what indexing gives. A key or a signature may well end in a zero.
    layout: Literal["fixed", "padded"] = "padded" if kind == "S" and width is None else "fixed"
    return Kind.NUMPY, [], [Chunk(layout, data.size // shape[0], 0, shape[0], None, [data])]


def _read_arrow(name: str, column: object) -> list[Chunk]:
    import pyarrow as pa

    if not isinstance(column, pa.Array | pa.ChunkedArray):
        is_array = hasattr(column, "__arrow_c_array__")
        column = pa.array(column) if is_array else pa.chunked_array(column)
    return _arrow_chunks(name, column)


def _arrow_chunks(name: str, column: Any) -> list[Chunk]:
    import pyarrow as pa

    if pa.types.is_null(column.type):
        column = column.cast(pa.binary())
    layout: Literal["fixed", "offsets", "views"]
    if pa.types.is_fixed_size_binary(column.type):
        layout, width = "fixed", column.type.byte_width
    elif pa.types.is_binary(column.type):
        layout, width = "offsets", 4
    elif pa.types.is_large_binary(column.type):
        layout, width = "offsets", 8
    elif pa.types.is_binary_view(column.type):
        layout, width = "views", 16
    else:
        raise TypeError(f"{name}: expected a binary column, not {column.type}; cast it first")

    chunks = []
    for array in column.chunks if isinstance(column, pa.ChunkedArray) else [column]:
        validity, *buffers = array.buffers()
        buffers = [b"" if buffer is None else buffer for buffer in buffers]
        chunks.append(Chunk(layout, width, array.offset, len(array), validity, buffers))
    return chunks


def verdicts(kind: int, states: bytes) -> object:
    """Booleans. NumPy's have no null, so there it is False."""
    if kind == Kind.ARROW:
        import pyarrow as pa

        buffers = [_bits(states, "not_equal", NULL), _bits(states, "equal", GOOD)]
        return pa.Array.from_buffers(pa.bool_(), len(states), buffers)

    import numpy as np

    return np.frombuffer(states, np.uint8) == GOOD


def signatures(kind: int, table: bytearray, width: int, states: bytes) -> object:
    """The rows of `table`, each of `width` bytes."""
    if kind == Kind.ARROW:
        import pyarrow as pa

        buffers = [_bits(states, "not_equal", NULL), pa.py_buffer(table)]
        return pa.Array.from_buffers(pa.binary(width), len(states), buffers)

    import numpy as np

    rows = np.frombuffer(table, np.uint8).reshape(len(states), width)
    if kind == Kind.NUMPY:
        return rows
    objects = rows.view(f"V{width}").reshape(-1).astype(object)
    objects[np.frombuffer(states, np.uint8) == NULL] = None
    return objects


def _bits(states: bytes, comparison: str, state: int) -> object:
    """Arrow's bitmap of the rows whose state compares so."""
    import pyarrow as pa
    import pyarrow.compute as pc

    column = pa.Array.from_buffers(pa.uint8(), len(states), [None, pa.py_buffer(states)])
    return pc.call_function(comparison, [column, pa.scalar(state, pa.uint8())]).buffers()[1]
