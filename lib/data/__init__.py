"""Built-in data sets, and the reading of uploads."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .table import read_table

__all__ = ["read_table"]


def __getattr__(name: str) -> Any:
    # The reader needs pandas, which takes longer to import than all the rest of lib.
    if name == "read_table":
        from .table import read_table

        return read_table
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
