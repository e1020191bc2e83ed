"""Reading the YAML files that people edit, such as schemes and lexicons."""

import re
from pathlib import Path
from typing import Any, TypeVar, get_args, get_type_hints

import msgspec

from cca_toolkit._errors import InputError
from cca_toolkit._reading import read_text

Shape = TypeVar("Shape", bound=msgspec.Struct)
_LIST_ENTRY = re.compile(r"at `\$\.(?P<list>\w+)\[(?P<index>\d+)\]")


def read_data_file(path: Path, shape: type[Shape], newest_format: int) -> Shape:
    """The file's content, checked against `shape`. JSON is YAML too."""
    import yaml

    # YAML forbids tabs and no-break spaces as indentation, which editors and web pages put in unseen.
    text = read_text(path).replace("\xa0", " ").expandtabs(4)
    try:
        # The base loader keeps every value as text, so that a label "No" or a cue "on" is no boolean.
        content = yaml.load(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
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
        raise _shape_error(path, str(error), content, shape) from error


def _shape_error(path: Path, cause: str, content: Any, shape: type[msgspec.Struct]) -> InputError:
    """An error in an entry of a list names the entry, and the fields that such an entry may have."""
    place = str(path)
    if entry := _LIST_ENTRY.search(cause):
        item_type = get_args(get_type_hints(shape)[entry["list"]])[0]
        item = content[entry["list"]][int(entry["index"])]
        if isinstance(item_type, type) and issubclass(item_type, msgspec.Struct):
            shape = item_type
            name = item.get(shape.__struct_fields__[0]) if isinstance(item, dict) else None
            place += f", {shape.__name__.lower()} {name or int(entry['index']) + 1}"
    return InputError(f"{place}: {cause}. The fields allowed are {', '.join(shape.__struct_fields__)}.")
