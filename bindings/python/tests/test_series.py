"""Batches of pandas and Polars columns."""

import subprocess
import sys

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from curtsig import Key, TokenSigner, TokenVerifier, gls254
from support import pair

LABELS = [7, 3, 3, 0]
BINARY = {
    "pandas": lambda rows: pd.Series(rows, LABELS),
    "pandas-category": lambda rows: pd.Series(rows, LABELS, "category"),
    "pandas-arrow": lambda rows: pd.Series(rows, LABELS, pd.ArrowDtype(pa.binary())),
    "polars": pl.Series,
    "polars-objects": lambda rows: pl.Series([r and bytearray(r) for r in rows], dtype=pl.Object),
}
TEXT = {
    "pandas": lambda rows: pd.Series(rows, LABELS),
    "pandas-string": lambda rows: pd.Series(rows, LABELS, "string"),
    "pandas-category": lambda rows: pd.Series(rows, LABELS, "category"),
    "polars": pl.Series,
    "polars-categorical": lambda rows: pl.Series(rows, dtype=pl.Categorical),
}


def values(result, like):
    assert type(result) is type(like)
    assert isinstance(like, pl.Series) or result.index.equals(like.index)
    return result.to_list()


@pytest.mark.parametrize("series", BINARY.values(), ids=BINARY)
def test_a_series_gives_a_series(series):
    (key, public), ours = pair(gls254), gls254.dh.SecretKey.generate()
    rows = [b"a", None, b"c\0", b"d"]
    messages, signatures = series(rows), key.sign_batch(rows)
    assert values(key.sign_batch(messages), messages) == signatures

    signatures[2] = None
    keys = [bytes(public)] * 3 + [None]
    for columns in [
        (series(keys), messages, series(signatures)),
        (series(keys), rows, signatures),
        (keys, pa.array(rows), series(signatures)),
    ]:
        verdicts = gls254.verify_batch(*columns)
        assert verdicts.dtype == (pl.Boolean if isinstance(verdicts, pl.Series) else bool)
        assert values(verdicts, messages) == [True, False, False, False]
    assert values(ours.agree_batch(series(keys)), messages) == ours.agree_batch(keys)
    assert values(public.verify_batch(messages[:0], []), messages[:0]) == []


@pytest.mark.parametrize("series", TEXT.values(), ids=TEXT)
def test_a_series_of_tokens(series):
    secret, rows = Key.generate(), [b"a", None, b"", b"d"]
    signer = TokenSigner(secret)
    payloads = (
        pd.Series(rows, LABELS) if isinstance(series([""] * 4), pd.Series) else pl.Series(rows)
    )
    tokens = values(signer.sign_batch(payloads), payloads)
    assert tokens == signer.sign_batch(rows)
    verified = TokenVerifier(secret.to_public()).verify_batch(series([*tokens[:3], "forged"]))
    assert values(verified, payloads) == [b"a", None, b"", None]


@pytest.mark.parametrize("series", [pd.Series, lambda rows: pl.Series(rows, dtype=pl.Object)])
def test_a_series_of_keys(series):
    key, public = pair(gls254)
    keys = series([public, public.prepare(), pair(gls254)[1], None])
    verdicts = gls254.verify_batch(keys, [b""] * 4, [key.sign(b"")] * 4)
    assert values(verdicts, keys) == [True, True, False, False]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("null", [None, np.nan, np.float64("nan"), pd.NA, pd.NaT, pa.NA], ids=repr)
def test_every_null_is_missing(null):
    key, public = pair(gls254)
    assert key.sign_batch([null]) == [None]
    assert public.verify_batch([b""], pd.Series([null])).tolist() == [False]


def test_a_column_of_nulls_may_have_any_type():
    public = pair(gls254)[1]
    for nulls in [pl.Series([None]), pl.Series([None], dtype=pl.String), pd.Series([np.nan])]:
        assert public.verify_batch([b""], nulls).to_list() == [False]


def test_labels_that_contradict_positions_are_refused():
    key, public = pair(gls254)
    messages = pd.Series([b"a", b"b"], [1, 0])
    signatures = key.sign_batch(messages)
    with pytest.raises(ValueError, match="different orders"):
        public.verify_batch(messages, signatures.sort_index())
    assert (
        values(public.verify_batch(messages, signatures.set_axis([5, 6])), messages) == [True] * 2
    )


def test_a_series_needs_no_pyarrow():
    program = """
import sys
sys.modules["pyarrow"] = None
import pandas, polars, curtsig
key = curtsig.gls254.SigningKey.generate()
for series in pandas.Series, polars.Series:
    messages = series([b"a", None])
    print(key.verifying_key().verify_batch(messages, key.sign_batch(messages)).to_list())
"""
    assert subprocess.check_output([sys.executable, "-c", program]) == b"[True, False]\n" * 2
