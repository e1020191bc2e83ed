"""Parquet as rows of named values. Importing this module imports pyarrow."""

import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import IO, Any

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq
from msgspec import inspect

from cca_toolkit._errors import InputError, UsageError

_ROWS_IN_A_GROUP = 4096
_PLAIN_TYPES = {
    inspect.StrType: pa.string(),
    inspect.LiteralType: pa.string(),
    inspect.IntType: pa.int64(),
    inspect.FloatType: pa.float64(),
    inspect.BoolType: pa.bool_(),
}
_PANDAS_INDEX = "__index_level_"


def write_rows(columns: Mapping[str, Any], rows: Iterable[Mapping[str, Any]], path: Path) -> int:
    """`columns` gives each column's Python type, such as `list[Reference]`. Rows hold what `to_builtins` gives."""
    schema = pa.schema({column: _arrow_type(inspect.type_info(kind)) for column, kind in columns.items()})
    remaining, count = iter(rows), 0
    with path.open("wb") as stream, pq.ParquetWriter(stream, schema, compression="zstd") as writer:
        while group := list(islice(remaining, _ROWS_IN_A_GROUP)):
            try:
                writer.write_table(pa.Table.from_pylist(group, schema))
            except (OverflowError, UnicodeError, pa.ArrowInvalid) as error:
                raise UsageError(f"a value does not fit its Parquet column ({error}). Write .jsonl.") from error
            count += len(group)
    return count


def _arrow_type(kind: inspect.Type) -> Any:
    match kind:
        case inspect.UnionType():
            return _arrow_type(next(each for each in kind.types if not isinstance(each, inspect.NoneType)))
        case inspect.StructType():
            return pa.struct({field.name: _arrow_type(field.type) for field in kind.fields})
        case inspect.DictType():
            return pa.map_(_arrow_type(kind.key_type), _arrow_type(kind.value_type))
        case inspect.TupleType():
            return pa.list_(_arrow_type(kind.item_types[0]))
        case inspect.CollectionType():
            return pa.list_(_arrow_type(kind.item_type))
    return _PLAIN_TYPES[type(kind)]


def read_rows(source: IO[bytes], name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each row with its place, a few thousand in memory at a time. The values are those that JSON has."""
    try:
        file = pq.ParquetFile(source)
        columns = [column for column in file.schema_arrow.names if not column.startswith(_PANDAS_INDEX)]
        batches = file.iter_batches(_ROWS_IN_A_GROUP, columns=columns, use_threads=False)
        rows = (row for batch in batches for row in batch.to_pylist(maps_as_pydicts="lossy"))
        for number, row in enumerate(rows, 1):
            yield f"{name}, row {number}", {column: _as_json(value) for column, value in row.items()}
    except (OSError, ValueError, OverflowError, pa.ArrowException) as error:
        raise InputError(f"{name}: not a Parquet file, or one that is cut off or damaged. Write it again.") from error


def _as_json(value: Any) -> Any:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, list):
        return list(map(_as_json, value))
    if isinstance(value, dict):
        # Every row of a struct column has every member, so null is how one is left out.
        return {str(key): _as_json(member) for key, member in value.items() if member is not None}
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    return msgspec.to_builtins(value, enc_hook=str)
