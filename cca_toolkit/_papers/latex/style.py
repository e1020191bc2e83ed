"""How a paper prints its citations, as far as its class, packages and bibliography show."""

import re

from cca_toolkit._papers.bibliographies.bibliography import Listed
from cca_toolkit._papers.bibliographies.keyed_text import Form, KeyedCitation

_NUMERIC_STYLE = re.compile(
    r"(?:plain|unsrt|abbrv|alpha|acm|siam|ams)(?!nat)|ieee|splncs|vancouver|nature|apsrev|jhep|plos|.*-num",
    re.IGNORECASE,
)
_NUMERIC_OPTION = re.compile(r"\b(?:numbers|super|numeric)\b")
_NAMED_BIBLATEX_STYLE = re.compile(r"style\s?=\s?\{?(?:[\w-]*author|apa|mla|chicago|harvard|verbose)")
_LOADS_NATBIB = re.compile(r"natbib|aastex|mnras|aa\Z|emulateapj|elsarticle|cas-[sd]c|iclr|jmlr")
_CITES_IN_PARENTHESES = re.compile(r"(?:e|na|t)?acl|emnlp|coling|icml|aaai|acmart", re.IGNORECASE)


def is_numbered(settings: dict[str, str], typeset_list: list[Listed], citations: list[KeyedCitation]) -> bool:
    """A paper that has narrative citations is printed by name, since `[3]` would not show that it is narrative."""
    if any(citation.form is Form.NARRATIVE for citation in citations):
        return False
    style = settings.get(r"\bibliographystyle", "")
    if any(_NUMERIC_OPTION.search(settings.get(name, "")) for name in ("natbib", r"\setcitestyle")):
        return True
    if "biblatex" in settings:
        return not _NAMED_BIBLATEX_STYLE.search(settings["biblatex"])
    if typeset_list and not any(work.names for work in typeset_list):
        return True
    return _NUMERIC_STYLE.match(style) is not None


def plain_cite_is_narrative(settings: dict[str, str]) -> bool:
    """natbib makes `\\cite` a `\\citet`, and the styles of some conferences make it a `\\citep` again."""
    names = [*settings, settings.get(r"\bibliographystyle", "")]
    return any(map(_LOADS_NATBIB.match, names)) and not any(map(_CITES_IN_PARENTHESES.match, names))
