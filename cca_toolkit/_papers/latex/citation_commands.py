"""The citation commands of LaTeX, natbib, biblatex, apacite, harvard and the ACL styles."""

import re
from collections.abc import Callable

from cca_toolkit._papers.bibliographies.keyed_text import CitedKey, Form, KeyedCitation, Piece
from cca_toolkit._papers.latex.macros import STAR
from cca_toolkit._papers.latex.stream import TokenStream
from cca_toolkit._papers.latex.tokens import Tokens

_YEARS_IN_BRACKETS = "citeyearpar shortcite yrcite"
_COMMANDS = {
    Form.PARENTHETICAL: f"""cite cites citep citepalias parencite parencites autocite autocites smartcite smartcites
        supercite supercites footcite footcites footcitetext fullcite footfullcite {_YEARS_IN_BRACKETS}""",
    Form.NARRATIVE: "citet citetalias textcite textcites newcite namecite citeA citeN citeasnoun shortciteA shortciteN",
    Form.UNBRACKETED: "citealp citealt citeNP citenum onlinecite citen",
    Form.AUTHORS: "citeauthor citefullauthor citeauthorNP",
    Form.YEAR: "citeyear citeyearNP citedate",
}
_FORMS = {f"\\{name}": form for form, names in _COMMANDS.items() for name in names.split()}
_OTHER_COMMAND = re.compile(
    r"\\(?!citename|citeauthoryear|citecolor|bibcite|nocite|needcite)(?:cite[a-zA-Z]+|[a-zA-Z]+cite)"
)
_APACITE_PREFIX = re.compile(r"<[^<>]*>")
_NOTE_ON_ALL = re.compile(r"(?:\([^()]*\)){1,2}$")


def is_citation_command(token: str, known_only: bool = False) -> bool:
    """Classes add commands of their own, which are known by their names."""
    return _uncapitalised(token) in _FORMS or (not known_only and _OTHER_COMMAND.fullmatch(token) is not None)


def read_citation(
    command: str, stream: TokenStream, expand: Callable[[Tokens], str], typeset: Callable[[Tokens], list[Piece]]
) -> KeyedCitation:
    """One note follows the keys' markers; of two, the first goes before them. `\\cites` takes several such groups."""
    command = _uncapitalised(command)
    omits_authors = command[1:] in _YEARS_IN_BRACKETS.split()
    takes_several = command.endswith("cites")
    stream.take(STAR)
    prefix: list[Piece] = [written[1:-1]] if (written := stream.take(_APACITE_PREFIX)) else []
    if takes_several:
        stream.take(_NOTE_ON_ALL)
    cited: list[CitedKey] = []
    while True:
        notes = [typeset(note) for note in (stream.option(), stream.option()) if note is not None]
        keys = expand(stream.argument()).split(",") if stream.is_next("{") else []
        # REVTeX and mciteplus merge an entry into the one before it by a star.
        group = [CitedKey(key, omits_authors=omits_authors) for listed in keys if (key := listed.strip().lstrip("*"))]
        if group:
            group[0].prefix, group[-1].suffix = notes[0] if notes[1:] else prefix, notes[-1] if notes else []
        cited += group
        # `\citep[see also \citealt{roy}]{ames}` cites both.
        cited += (
            inner for note in notes for piece in note if isinstance(piece, KeyedCitation) for inner in piece.cited
        )
        if not (takes_several and group and stream.peek() in ("{", "[")):
            return KeyedCitation(_FORMS.get(command, Form.PARENTHETICAL), cited)


def keep_option_that_cites(stream: TokenStream) -> None:
    """Drops the coming argument in square brackets, unless it is like the title in `\\begin{lemma}[\\cite{ames}]`."""
    option = stream.option() or []
    if any(map(is_citation_command, option)):
        stream.insert([*option, " "])


def _uncapitalised(command: str) -> str:
    return command[:2].lower() + command[2:]
