"""Reading the YAML files that people edit, such as schemes and lexicons."""

from pathlib import Path
from typing import TypeVar

import msgspec

from cca_toolkit._errors import InputError
from cca_toolkit._reading import read_text

Shape = TypeVar("Shape", bound=msgspec.Struct)


def read_data_file(path: Path, shape: type[Shape], newest_format: int) -> Shape:
    """The file's content, checked against `shape`. JSON is YAML too."""
    import yaml

    try:
        # The base loader keeps every value as text, so that a label "No" or a cue "on" is no boolean.
        content = yaml.load(read_text(path), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{path}, line {mark.line + 1}" if mark else path
        cause = getattr(error, "problem", None) or getattr(error, "reason", "unreadable")
        raise InputError(f"{place}: not valid YAML ({cause}). Check its indentation and quotes.") from error

    found_format = str(content.get("format", "")) if isinstance(content, dict) else ""
    if found_format.isdecimal() and int(found_format) > newest_format:
        raise InputError(f"{path}: has format {found_format}, newer than this release reads. Upgrade cca-toolkit.")
    try:
        return msgspec.convert(content, shape, strict=False)
    except msgspec.ValidationError as error:
        fields = ", ".join(shape.__struct_fields__)
        raise InputError(f"{path}: {error}. The top-level fields are {fields}.") from error
