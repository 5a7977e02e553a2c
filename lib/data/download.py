"""Write per-row results as a CSV file that is safe to open in a spreadsheet."""

import io
import re
from collections.abc import Sequence
from typing import Any

import pyarrow as pa  # type: ignore[import-untyped, unused-ignore]
import pyarrow.csv  # type: ignore[import-untyped, unused-ignore]
from numpy.typing import NDArray

# Where the list separator is a semicolon, Excel starts a new cell after one, even within quotation marks.
_FORMULA_START = re.compile(r"""(^|;)(?=[ "]*[-=+@＝＋－＠])""")


def results_csv(columns: Sequence[tuple[str, NDArray[Any]]]) -> bytes:
    """Columns of numbers under their headers, with the digits to read them back exactly. NaN is empty."""
    headers = [_FORMULA_START.sub(r"\1'", " ".join(header.split())) for header, _ in columns]
    arrays = [
        pa.array(values.astype(int) if values.dtype == bool else values, from_pandas=True) for _, values in columns
    ]
    file = io.BytesIO()
    file.write("\ufeff".encode())  # Without it Excel does not read UTF-8.
    pyarrow.csv.write_csv(pa.table(arrays, names=headers), file)
    return file.getvalue()
