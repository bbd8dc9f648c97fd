"""Describes the columns of NumPy, Arrow, Polars and pandas to `src/batch`, and makes their results.

No statement imports those packages: a bundler would put them into every program that uses curtsig.
"""

import sys
import warnings
from collections.abc import Iterable, Sequence
from enum import IntEnum
from importlib import import_module
from typing import Any, Literal, NamedTuple


class Kind(IntEnum):
    """The greatest among the arguments is that of the result. `column.rs` has these numbers too."""

    LIST = 0
    NUMPY_OBJECTS = 1
    NUMPY = 2
    ARROW = 3
    POLARS = 4
    PANDAS = 5


class Chunk(NamedTuple):
    """`length` rows from `offset` on, each with `width` bytes in the first buffer."""

    layout: Literal["fixed", "padded", "offsets", "views"]
    width: int
    offset: int
    length: int
    validity: object
    buffers: list[object]
    # With a dictionary, each row's place after `offset`, in 64 bits. It is negative for a null.
    picks: object = None


# The rows are objects, or else they are in chunks.
Source = tuple[Kind, Iterable[object], list[Chunk]]


def read(name: str, column: Any, width: int | None, takes_text: bool) -> Source:
    """The rows of the argument `name`. A good one has `width` bytes, if that is known."""
    rows = _Rows(name, width, takes_text)
    if _is(column, "numpy", "ndarray"):
        return rows.of_numpy(column)
    if _is(column, "pandas", "Series"):
        return Kind.PANDAS, *rows.of_pandas(column)[1:]
    if _is(column, "polars", "Series"):
        # Through Arrow, Polars gives the addresses of objects in their place.
        if column.dtype == sys.modules["polars"].Object or not _has_pyarrow():
            return Kind.POLARS, column.to_list(), []
        return Kind.POLARS, *rows.of_arrow(column)[1:]
    if hasattr(column, "__arrow_c_array__") or hasattr(column, "__arrow_c_stream__"):
        return rows.of_arrow(column)
    if isinstance(column, Iterable) and not isinstance(
        column, str | bytes | bytearray | memoryview
    ):
        return Kind.LIST, column, []
    raise TypeError(f"{name}: expected a list, an array or a column, not {type(column).__name__}")


def is_missing(value: object) -> bool:
    """Whether this is a library's own word for None."""
    if _is(value, "pyarrow", "Scalar"):
        return not getattr(value, "is_valid")  # noqa: B009
    pandas = sys.modules.get("pandas")
    return pandas is not None and (value is pandas.NA or value is pandas.NaT)


def _is(value: object, package: str, kind: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(package), kind, ()))


def _has_pyarrow() -> bool:
    try:
        import_module("pyarrow")
    except ImportError:
        return False
    return True


class _Rows(NamedTuple):
    """What the rows of an argument should be."""

    name: str
    width: int | None
    takes_text: bool

    def check_width(self, found: int) -> None:
        if self.width not in (None, found):
            raise ValueError(f"{self.name}: each row has {self.width} bytes, not {found}")

    def of_pandas(self, series: Any) -> Source:
        if _is(series.dtype, "pandas", "ArrowDtype"):
            return self.of_arrow(series)
        if series.dtype.kind == "S":
            return self.of_numpy(series.to_numpy())
        return Kind.PANDAS, series.tolist(), []

    def of_numpy(self, array: Any) -> Source:
        np = import_module("numpy")
        if hasattr(array, "mask"):
            raise TypeError(f"{self.name}: a masked array has no place for nulls; use a list")
        kind, shape = array.dtype.kind, array.shape
        if len(shape) == 1 and kind in ("OUT" if self.takes_text else "O"):
            return Kind.NUMPY_OBJECTS, array.tolist(), []
        if shape == (0,):
            return Kind.NUMPY, [], []
        has_rows = kind in "SV" if len(shape) == 1 else len(shape) > 1 and kind in "biufc"
        if not has_rows or array.dtype.hasobject:
            raise TypeError(
                f"{self.name}: expected an array of byte strings, or of numbers with a row for "
                f"each item, not of {array.dtype} with shape {shape}"
            )
        if shape[0] == 0:
            return Kind.NUMPY, [], []
        width = array.nbytes // shape[0]
        # One string that is too long widens all the others.
        if kind != "S" or width < (self.width or 0):
            self.check_width(width)
        data = np.ascontiguousarray(array).reshape(-1).view(np.uint8)
        chunk = Chunk("padded" if kind == "S" else "fixed", width, 0, shape[0], None, [data])
        return Kind.NUMPY, [], [chunk]

    def of_arrow(self, column: Any) -> Source:
        pa = import_module("pyarrow")
        if not isinstance(column, pa.Array | pa.ChunkedArray):
            is_array = hasattr(column, "__arrow_c_array__")
            column = pa.array(column) if is_array else pa.chunked_array(column)
        arrays = column.chunks if isinstance(column, pa.ChunkedArray) else [column]
        return Kind.ARROW, [], [self.arrow_chunk(array) for array in arrays]

    def arrow_chunk(self, array: Any) -> Chunk:
        pa = import_module("pyarrow")
        count, picks = len(array), None
        # A column of nothing but nulls often has whatever type a reader guessed.
        if array.null_count == count:
            array = pa.nulls(count, pa.binary())
        elif pa.types.is_dictionary(array.type):
            # Decoding would copy a value for each of its rows.
            indices = array.indices.cast(pa.int64()).fill_null(-1)
            picks = indices.buffers()[1].slice(8 * indices.offset, 8 * count)
            array = array.dictionary
        layout, width = self.arrow_layout(array.type)
        validity, *buffers = array.buffers()
        buffers = [b"" if buffer is None else buffer for buffer in buffers]
        return Chunk(layout, width, array.offset, count, validity, buffers, picks)

    def arrow_layout(self, kind: Any) -> tuple[Literal["fixed", "offsets", "views"], int]:
        pa = import_module("pyarrow")
        if pa.types.is_fixed_size_binary(kind):
            self.check_width(kind.byte_width)
            return "fixed", kind.byte_width
        if kind == pa.binary() or (self.takes_text and kind == pa.string()):
            return "offsets", 4
        if kind == pa.large_binary() or (self.takes_text and kind == pa.large_string()):
            return "offsets", 8
        if kind == pa.binary_view() or (self.takes_text and kind == pa.string_view()):
            return "views", 16
        raise TypeError(f"{self.name}: expected a binary column, not {kind}; cast it first")


def verdicts(kind: int, good: bytes, arguments: Sequence[object]) -> object:
    """Booleans, none of them null, from a 0 or a 1 for each row."""
    if kind >= Kind.POLARS:
        return series(kind, memoryview(good).cast("?").tolist(), "Boolean", arguments)
    if kind == Kind.ARROW:
        return _arrow_booleans(good)
    return import_module("numpy").frombuffer(good, "uint8") == 1


def signatures(kind: int, table: bytearray, width: int, signed: bytes) -> object:
    """The rows of `table`, each of `width` bytes. Those that are not `signed` hold zeros."""
    if kind == Kind.ARROW:
        pa = import_module("pyarrow")
        buffers = [_arrow_booleans(signed).buffers()[1], pa.py_buffer(table)]
        return pa.Array.from_buffers(pa.binary(width), len(signed), buffers)

    np = import_module("numpy")
    rows = np.frombuffer(table, np.uint8).reshape(len(signed), width)
    if kind == Kind.NUMPY:
        return rows
    objects = rows.view(f"V{width}").reshape(-1).astype(object)
    objects[np.frombuffer(signed, np.uint8) == 0] = None
    return objects


def series(kind: int, values: Sequence[object], dtype: str, arguments: Sequence[Any]) -> object:
    """A Series of `values`, which lines up with the arguments. `dtype` is in Polars' words."""
    if kind == Kind.POLARS:
        polars = sys.modules["polars"]
        return polars.Series(values=values, dtype=getattr(polars, dtype))

    index, *others = (column.index for column in arguments if _is(column, "pandas", "Series"))
    for other in others:
        # Rows pair by position. Here pandas' own habit, to pair by label, would give other pairs.
        if not index.equals(other) and set(index) == set(other):
            raise ValueError("the Series have the same labels in different orders; align them")
    return sys.modules["pandas"].Series(values, index, bool if dtype == "Boolean" else object)


def warn_of_unsigned(count: int, first_cause: str) -> None:
    rows = "1 row is" if count == 1 else f"{count} rows are"
    warnings.warn(f"{rows} not signed. {first_cause}", RuntimeWarning, stacklevel=2)


def _arrow_booleans(flags: bytes) -> Any:
    pa = import_module("pyarrow")
    return pa.Array.from_buffers(pa.uint8(), len(flags), [None, pa.py_buffer(flags)]).cast("bool")
