"""Cue lexicons: data files of word lists and of rules that string them together."""

from collections.abc import Iterable
from functools import cache
from os import PathLike
from pathlib import Path

import msgspec

from cca_toolkit._data_files import read_data_file
from cca_toolkit._errors import InputError
from cca_toolkit._schemes import BUILTIN_SCHEMES, Scheme, load_scheme
from cca_toolkit.rules._patterns import parse_pattern
from cca_toolkit.rules._sections import SECTION_KINDS

LEXICON_FORMAT = 1
SCOPES = ("clause", "after", "before", "sentence")
PLACES = ("citance", "following", "lead")
_BUILTIN_FILES = ("words", "signs", "building", "judging", "comparing", "describing")
_BUILTIN_SCHEME = "teufel13"


class Rule(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    """docs/rules.md explains the fields. A rule without a label casts no vote, but others can depend on it."""

    id: str
    patterns: list[str]
    label: str = ""
    scheme: str = ""
    confidence: float = 0.7
    scope: str = "clause"
    where: str = "citance"
    requires: list[str] = []
    unless: list[str] = []
    sections: list[str] = []
    matches: str = ""
    misses: str = ""


class Lexicon(msgspec.Struct, kw_only=True, forbid_unknown_fields=True):
    format: int = LEXICON_FORMAT
    scheme: str = ""
    standalone: bool = False
    negations: list[str] = []
    hedges: list[str] = []
    terminators: list[str] = []
    pseudo_cues: list[str] = []
    terms: dict[str, list[str]] = {}
    overwrites: dict[str, list[str]] = {}
    rules: list[Rule] = []


def load_lexicon(paths: Iterable[str | PathLike[str]] = (), scheme: Scheme | None = None) -> Lexicon:
    """The built-in lexicon with the users' files laid over it. Their labels are checked against `scheme`."""
    lexicon = _builtin()
    for path in map(Path, paths):
        lexicon = _laid_over(lexicon, path, scheme)
    return lexicon


def label_in(scheme: Scheme, label: str, written_in: str) -> str | None:
    """A rule's label as `scheme` has it; None if no mapping leads there."""
    if written_in.lower() not in BUILTIN_SCHEMES:
        if label in scheme or label not in load_scheme(_BUILTIN_SCHEME):
            return scheme.resolve(label)
        written_in = _BUILTIN_SCHEME
    source = load_scheme(written_in)
    if source.name != scheme.name and scheme.name not in source.mappings:
        return scheme.resolve(label) if label in scheme else None
    return next(iter(source.convert([label], scheme)), None)


def known_label(scheme: Scheme, name: str) -> str | None:
    """As `label_in`, for a label that need not be one of the scheme's."""
    try:
        return label_in(scheme, name, "")
    except InputError:
        return None


@cache
def _builtin() -> Lexicon:
    lexicon = Lexicon()
    for name in _BUILTIN_FILES:
        lexicon = _laid_over(lexicon, Path(__file__).with_name("lexicons") / f"{name}.yaml", None)
    return lexicon


def _laid_over(base: Lexicon, path: Path, scheme: Scheme | None) -> Lexicon:
    """Word lists grow, and a rule takes the place of one with the same id."""
    new = read_data_file(path, Lexicon, LEXICON_FORMAT)
    if new.standalone:
        base = msgspec.structs.replace(base, rules=[], overwrites={})
    merged = Lexicon(
        negations=base.negations + new.negations,
        hedges=base.hedges + new.hedges,
        terminators=base.terminators + new.terminators,
        pseudo_cues=base.pseudo_cues + new.pseudo_cues,
        terms=base.terms | {name: base.terms.get(name, []) + phrases for name, phrases in new.terms.items()},
        overwrites=base.overwrites | new.overwrites,
        rules=list({rule.id: rule for rule in (*base.rules, *new.rules)}.values()),
    )
    ids = [rule.id for rule in new.rules]
    for rule in new.rules:
        rule.scheme = rule.scheme or new.scheme
        try:
            if ids.count(rule.id) > 1:
                raise InputError("this id is used twice. Rename one of the rules.")
            _check(rule, merged, scheme)
        except InputError as error:
            raise InputError(f"{path}, rule {rule.id}: {error}") from error
    for label in [*new.overwrites, *(weaker for each in new.overwrites.values() for weaker in each)]:
        try:
            label_in(scheme or load_scheme(_BUILTIN_SCHEME), label, "")
        except InputError as error:
            raise InputError(f"{path}, overwrites: {error}") from error
    return merged


def _check(rule: Rule, lexicon: Lexicon, scheme: Scheme | None) -> None:
    if rule.scheme:
        _check_choice("scheme", [rule.scheme], [*BUILTIN_SCHEMES, *([scheme.name] if scheme else [])])
    if rule.label and rule.scheme in BUILTIN_SCHEMES:
        rule.label = load_scheme(rule.scheme).resolve(rule.label)
    if rule.label and scheme is not None and label_in(scheme, rule.label, rule.scheme) is None:
        raise InputError(f"{rule.label} does not map to {scheme.name}. Use one of {', '.join(scheme.names)}.")
    if not 0 < rule.confidence < 1:
        raise InputError(f"confidence is {rule.confidence}. Give the share of right votes, between 0 and 1.")
    _check_choice("scope", [rule.scope], SCOPES)
    _check_choice("where", [rule.where], PLACES)
    _check_choice("sections", rule.sections, SECTION_KINDS)
    _check_choice("requires or unless", rule.requires + rule.unless, [each.id for each in lexicon.rules])
    for pattern in rule.patterns:
        parse_pattern(pattern, lexicon.terms)


def _check_choice(field: str, values: list[str], allowed: Iterable[str]) -> None:
    allowed = list(allowed)
    for value in values:
        if value not in allowed:
            raise InputError(f"{field} cannot be {value!r}. Use one of {', '.join(allowed)}.")
