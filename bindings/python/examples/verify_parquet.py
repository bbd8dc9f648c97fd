"""Verifies the signed rows of a Parquet data set on Dask.

    python verify_parquet.py issuer.pub DIRECTORY [--scheduler ADDRESS]

The data set has the binary columns `message` and `signature`. Each row group is a task, so every
worker must be able to read the files. The exit status is 0 only if there are rows, all good.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import pyarrow.compute as pc
import pyarrow.dataset as ds
from dask.distributed import Client

import curtsig


def verify_row_group(row_group: ds.ParquetFileFragment, issuer: Any) -> Counter[str]:
    table = row_group.to_table(columns=["message", "signature"])
    verdicts = issuer.verify_batch(table["message"], table["signature"])
    good = pc.sum(verdicts, min_count=0).as_py()
    return Counter(good=good, bad=len(verdicts) - good)


def verify_data_set(client: Client, path: str, issuer: Any) -> Counter[str]:
    """Counts the good and the bad rows. A prepared key travels as its 32 bytes."""
    files = ds.dataset(path, format="parquet").get_fragments()
    row_groups = [group for file in files for group in file.split_by_row_group()]
    tasks = client.map(verify_row_group, row_groups, issuer=issuer)
    return sum(client.gather(tasks), Counter())


def main() -> int:
    parser = argparse.ArgumentParser(description="Verifies the signed rows of a Parquet data set.")
    parser.add_argument("public_key", type=Path, help="a public key file of the curtsig command")
    parser.add_argument("data_set", help="a Parquet file, or a directory of them")
    parser.add_argument("--scheduler", help="a Dask scheduler; without one, two local workers run")
    arguments = parser.parse_args()

    issuer = curtsig.Key.parse(arguments.public_key.read_bytes()).verifying_key().prepare()
    local = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with Client(arguments.scheduler) if arguments.scheduler else Client(**local) as client:
        counts = verify_data_set(client, arguments.data_set, issuer)
    print(f"{counts['good']} good, {counts['bad']} bad")
    return 0 if 0 < counts["good"] == counts.total() else 1


if __name__ == "__main__":
    sys.exit(main())
