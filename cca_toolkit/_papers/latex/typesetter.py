"""Turns expanded tokens into paragraphs, with their citations, and notes what the paper says of itself."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from cca_toolkit._papers.bibliographies.files import PaperFiles
from cca_toolkit._papers.bibliographies.keyed_text import CrossReference, KeyedCitation, Piece, words_of
from cca_toolkit._papers.bibliographies.page import Flow, Page
from cca_toolkit._papers.bibliographies.people import people_in
from cca_toolkit._papers.latex import environments
from cca_toolkit._papers.latex.citation_commands import is_citation_command, read_citation
from cca_toolkit._papers.latex.expander import Expander
from cca_toolkit._papers.latex.macros import STAR, Macro
from cca_toolkit._papers.latex.numbering import Numbering, kind_named_by
from cca_toolkit._papers.latex.symbols import ACCENTS, accented, symbols, with_ligatures
from cca_toolkit._papers.latex.tokens import LITERAL, Tokens, is_command, source_of
from cca_toolkit._records import Work

MOST_OPEN_GROUPS = 1000

_HEADINGS = (r"\chapter", r"\section", r"\subsection", r"\subsubsection", r"\paragraph", r"\subparagraph")
_FORMULA_OPENERS = {"$": "$", "$$": "$$", r"\)": r"\(", r"\]": r"\["}
_LENGTH = r"-?\s?[\d.]+\s?(?:true)?(?:pt|em|ex|cm|mm|in|mu|fil+)\b"
_ASSIGNED = re.compile(rf"=?\s?{_LENGTH}(?:\s(?:plus|minus)\s?{_LENGTH})*|=\s?-?[\d.]+")
_NUMBER = re.compile(r"-?\d+")
_SUM = re.compile(r".[-+]")
_DOT = re.compile(r"\.")
_SETTING = re.compile(r"\\(?:(?:[Ss]et|new|renew|[Dd]efine|Declare|acm)\w+|\w+(?:set|setup|style|format|spacing))")
_ENDS_NAME = re.compile(r"[,.;:'’)]")
_BARE_SPECIAL = re.compile(r"(?<!\\)%")
_BETWEEN_AUTHORS = "\f"


@dataclass(slots=True)
class Declarations:
    """`settings` are the class, packages and styles that the paper names, each with its options."""

    work: Work = field(default_factory=Work)
    settings: dict[str, str] = field(default_factory=dict)
    databases: list[str] = field(default_factory=list)
    reference_lists: list[Tokens] = field(default_factory=list)
    plain_citations: list[KeyedCitation] = field(default_factory=list)


@dataclass(slots=True)
class _Environment:
    name: str
    flow: Flow | None
    number_outside: str
    is_formula: bool = False


class Typesetter:
    def __init__(self, name: str, files: PaperFiles | None = None) -> None:
        self.page = Page()
        self.numbering = Numbering()
        self.declarations = Declarations()
        self.open_documents = 0
        self.expander = Expander(name, files)
        self._stream = self.expander.stream
        self._symbols = symbols()
        self._environments: list[_Environment] = []
        self._depth = 0
        handlers: dict[str, Callable[[str], None]] = {
            "{ }": self._brace,
            r"$ $$ \( \) \[ \]": self._formula_mark,
            r"\left \right": lambda _: self._skip(_DOT),
            r"\frac \dfrac \tfrac \nicefrac \sfrac": self._fraction,
            r"\penalty": lambda _: self._skip(_NUMBER),
            "~": lambda _: self.page.add(" "),
            r"\and": lambda _: self.page.add(_BETWEEN_AUTHORS),
            "&": self._next_cell,
            r"\\": self._next_line,
            r"\par": lambda _: self._end_paragraph(),
            r"\item": self._item,
            r"\begin": self._begin,
            r"\end": self._end,
            " ".join(_HEADINGS): self._heading,
            r"\appendix \appendices": lambda _: self.numbering.start_appendix(),
            r"\footnote \footnotetext \thanks \endnote \tablefootnote \sidenote": self._note,
            r"\caption \subcaption \captionof \tablecaption \subfloat \subfigure": self._caption,
            r"\abstract": self._abstract,
            r"\label": lambda _: self.numbering.label(self.expander.word()),
            r"\ref \pageref \subref \nameref \vref \autoref \Autoref \cref \Cref": self._cross_reference,
            r"\gls \Gls \glspl \Glspl \ac \acp \acs \acl \acf \acrshort \acrlong \acrfull": self._acronym,
            r"\title \icmltitle \Title \TITLE": self._title,
            r"\author \Author": self._author,
            r"\documentclass \documentstyle \usepackage \RequirePackage \bibliographystyle \setcitestyle": self._load,
            r"\bibliography \addbibresource \addglobalbib": self._database,
            r"\excludecomment": self._exclude,
            r"\twocolumn": lambda _: self._stream.insert(self._stream.option() or []),
            " ".join(ACCENTS): self._accent,
        }
        self._handlers = {token: handler for tokens, handler in handlers.items() for token in tokens.split()}
        self._unread_environments = set(environments.UNREAD)

    def run(self) -> None:
        """Reads the stream to its end."""
        while token := self.expander.next():
            if handler := self._handlers.get(token):
                handler(token)
            elif is_command(token):
                self._command(token)
            elif token[0] == LITERAL:
                self.page.add(token[1:])
            else:
                self.page.add(with_ligatures(token) if self.page.flow.formula is None else token)
        self.page.end_formula()

    def pieces(self, tokens: Tokens) -> list[Piece]:
        """What the tokens print, kept out of the paper's text."""
        return self._set_apart(tokens, "body", is_captured=True)

    def words(self, tokens: Tokens) -> str:
        return words_of(self.pieces(tokens))

    def text_of(self, source: str) -> str:
        """The words of a field in a database, where `%` is no comment."""
        return self.words(self._stream.tokenize(_BARE_SPECIAL.sub(r"\\%", source)))

    def _set_apart(self, tokens: Tokens, place: str, is_captured: bool = False) -> list[Piece]:
        flow = self.page.open(place, is_captured)
        outside = self._depth, self._environments
        self._environments = []
        with self._stream.only(tokens):
            self.run()
        self._depth, self._environments = outside
        return self.page.close(flow)

    def _command(self, command: str) -> None:
        stream = self._stream
        if symbol := self._symbols.get(command):
            self.page.add(symbol)
            if symbol.isalpha() and self.page.flow.formula is None:
                stream.skip_spaces()
        elif is_citation_command(command):
            self._cite(command)
        elif self.page.flow.formula is not None:
            return
        elif _SETTING.fullmatch(command):
            stream.take(STAR)
            if command.startswith((r"\set", r"\new")) and stream.peek().startswith("\\"):
                stream.next()
            while stream.option() is not None or stream.peek() == "{":
                if stream.peek() == "{":
                    stream.argument()
        elif _ENDS_NAME.match(stream.peek()) or (stream.peek(), stream.peek(1)) == ("{", "}"):
            # Used as a word, so it is a name that a class or a missing file defines.
            self.page.add(command[1:] if command[2:] and self.page.flow.paragraph else "")
        elif not stream.take(_ASSIGNED) and stream.peek() == "[":
            self._keep_option_that_cites()

    def _keep_option_that_cites(self) -> None:
        option = self._stream.option() or []
        if any(map(is_citation_command, option)):
            self._stream.insert([*option, " "])

    def _skip(self, pattern: re.Pattern[str]) -> None:
        self._stream.take(pattern)

    def _cite(self, command: str) -> None:
        citation = read_citation(command, self._stream, self.expander.expanded, self.pieces)
        if not citation.cited:
            return
        if command == r"\cite":
            self.declarations.plain_citations.append(citation)
        self.page.add(citation)

    def _brace(self, brace: str) -> None:
        self._depth = self._depth + 1 if brace == "{" else max(0, self._depth - 1)
        self._check_nesting()

    def _check_nesting(self) -> None:
        if self._depth + len(self._environments) > MOST_OPEN_GROUPS:
            raise self._stream.error(f"over {MOST_OPEN_GROUPS} braces and environments are open. Close them")

    def _formula_mark(self, mark: str) -> None:
        """A formula within a formula's `\\text{...}` is part of the outer one."""
        flow = self.page.flow
        if flow.formula is None:
            if mark not in (r"\)", r"\]"):
                self._start_formula(mark)
        elif flow.formula_opener == (_FORMULA_OPENERS.get(mark), self._depth):
            self.page.end_formula()
            self.page.add(" " if mark in ("$$", r"\]") else "")

    def _start_formula(self, opener: str) -> None:
        self.page.add("" if opener in ("$", r"\(") else " ")
        self.page.flow.formula, self.page.flow.formula_opener = [], (opener, self._depth)

    def _fraction(self, _: str) -> None:
        terms = self._stream.argument(), self._stream.argument()
        above, below = (["(", *term, ")"] if _SUM.search(source_of(term)) else term for term in terms)
        self._stream.insert([*above, "/", *below])

    def _parts_table(self) -> bool:
        return self.page.flow.table_depth == self._depth and self.page.flow.formula is None

    def _next_cell(self, _: str) -> None:
        in_alignment = self.page.flow.formula is not None or self.page.flow.table_depth is not None
        if self._parts_table():
            self.page.add(" | " if self.page.flow.paragraph else "")
        else:
            self.page.add(" " if in_alignment else "&")

    def _next_line(self, _: str) -> None:
        self._stream.take(STAR)
        if self._stream.peek() == "[" or (self._stream.is_next("[") and _ASSIGNED.match(self._stream.peek(2))):
            self._keep_option_that_cites()
        if self._parts_table():
            self.page.end_paragraph()
        else:
            self.page.add("\n")

    def _end_paragraph(self) -> None:
        if self.page.flow.table_depth is None:
            self.page.end_paragraph()
        else:
            self.page.add(" ")

    def _item(self, _: str) -> None:
        self._end_paragraph()
        if self._environments and self._environments[-1].name == "enumerate":
            self.numbering.count(f"item {id(self._environments[-1])}")
        self._stream.insert([*(self._stream.option() or []), " "])

    def _begin(self, _: str) -> None:
        written = self.expander.word()
        name = written.rstrip("*")
        if own := self.expander.definitions.macros.get(f"{{{written}}}"):
            self._stream.insert(own.expansion(self._stream), written)
        elif name == "document":
            self._begin_document()
        elif name in environments.REFERENCE_LISTS:
            self.declarations.reference_lists.append(self._stream.environment_body(written))
        elif name in environments.DRAWINGS:
            self._drawing(self._stream.environment_body(written))
        elif name in self._unread_environments:
            self._stream.environment_body(written)
        else:
            self._begin_text(name, environments.SIGNATURES.get(written, environments.SIGNATURES.get(name)))

    def _begin_document(self) -> None:
        self.open_documents += 1
        if self.open_documents == 1:
            self.page.start_document()
            self._depth, self._environments = 0, []

    def _begin_text(self, name: str, signature: str | None) -> None:
        environment = _Environment(name, None, self.numbering.latest)
        self._environments.append(environment)
        self._check_nesting()
        flow = self.page.flow
        Macro(signature or "", []).expansion(self._stream)
        if flow.formula is not None or name in environments.INLINE:
            return
        if name in environments.FORMULAS:
            environment.is_formula = True
            self.numbering.count("equation")
            self._start_formula(name)
        elif name in environments.TABULARS:
            # A table within a cell, or within a title, only breaks lines.
            if flow.table_depth is None and not flow.is_captured:
                environment.flow = self.page.open("table")
                environment.flow.table_depth = self._depth
            self._depth += environment.flow is None
        elif name in environments.FLOATS:
            environment.flow = self.page.open(environments.FLOATS[name][0])
        else:
            self._end_paragraph()
            if signature is None:
                self.numbering.count(name)
                self._keep_option_that_cites()

    def _end(self, _: str) -> None:
        written = self.expander.word()
        name = written.rstrip("*")
        if own := self.expander.definitions.macros.get(f"{{/{written}}}"):
            self._stream.insert(own.body, written)
        elif name == "document":
            self.open_documents -= 1
            if self.open_documents <= 0:
                self._stream.until(lambda _: not self._stream.peek())
        elif any(environment.name == name for environment in reversed(self._environments)):
            while self._close_environment() != name:
                pass

    def _close_environment(self) -> str:
        environment = self._environments.pop()
        self.numbering.latest = environment.number_outside
        if environment.flow:
            self.page.close(environment.flow)
            self.page.add(" ")
        elif environment.is_formula:
            self.page.end_formula()
            self.page.add(" ")
        elif self.page.flow.formula is not None or environment.name in environments.INLINE:
            pass
        elif environment.name in environments.TABULARS:
            self._depth = max(0, self._depth - 1)
        else:
            self._end_paragraph()
        return environment.name

    def _drawing(self, body: Tokens) -> None:
        """Of a drawing, only the citations are read, each with the words before it."""
        label = ""
        flow = self.page.open("box")
        with self._stream.only(body):
            while token := self._stream.next():
                if is_citation_command(token):
                    self.page.add(f"{label} ")
                    self._cite(token)
                    self.page.end_paragraph()
                    label = ""
                elif token not in ("~", " ", "}"):
                    label = token.strip() if token[0].isalnum() and "=" not in token else ""
        self.page.close(flow)

    def _heading(self, command: str) -> None:
        is_starred = self._stream.take(STAR)
        self._stream.option()
        level = _HEADINGS.index(command)
        if not is_starred:
            self.numbering.count_section(level)
        pieces = self.pieces(self._stream.argument())
        if self.page.flow.aside:
            for piece in (*pieces, " "):
                self.page.add(piece)
        else:
            self.page.add_heading(level, pieces, words_of(pieces))

    def _note(self, _: str) -> None:
        self._stream.option()
        self._set_apart(self._stream.argument(), "footnote")

    def _caption(self, command: str) -> None:
        self._stream.take(STAR)
        floats = (environments.FLOATS[e.name][1] for e in self._environments if e.name in environments.FLOATS)
        kind = self.expander.word() if command == r"\captionof" else next(floats, "table")
        option = self._stream.option()
        is_part = command.startswith(r"\sub") or any(e.name.startswith("sub") for e in self._environments)
        if not is_part:
            self.numbering.count(kind)
        self._set_apart(option or [] if command.startswith(r"\subf") else self._stream.argument(), "caption")

    def _abstract(self, _: str) -> None:
        if self._stream.is_next("{"):
            self._set_apart(self._stream.argument(), "abstract")

    def _cross_reference(self, command: str) -> None:
        self._stream.take(STAR)
        labels = [label.strip() for label in self.expander.word().split(",")]
        if command.lower() in (r"\autoref", r"\cref"):
            self.page.add(f"{kind_named_by(labels[0]) or 'Section'} ")
        for index, label in enumerate(labels):
            self.page.add(", " if index else "")
            self.page.add(CrossReference(label))

    def _acronym(self, command: str) -> None:
        self._stream.take(STAR)
        self._stream.option()
        key = self._stream.argument()
        short, long = self.expander.definitions.acronyms.get(source_of(key), (key, key))
        plural = ["s"] if command.endswith(("pl", "p")) else []
        self._stream.insert([*(long if command in (r"\acl", r"\acrlong") else short), *plural], command)

    def _accent(self, command: str) -> None:
        self.page.add(accented(command, self.words(self._stream.argument())))

    def _title(self, _: str) -> None:
        self._stream.option()
        title = self.words(self._stream.argument())
        self.declarations.work.title = self.declarations.work.title or title or None

    def _author(self, _: str) -> None:
        self._stream.option()
        # A formula among names is the mark of an address.
        byline = "".join(piece if isinstance(piece, str) else "," for piece in self.pieces(self._stream.argument()))
        self._stream.option()
        for group in byline.split(_BETWEEN_AUTHORS):
            self.declarations.work.authors += people_in(group)

    def _load(self, command: str) -> None:
        options = source_of(self._stream.option() or [])
        names = self.expander.word()
        self._stream.option()
        if command == r"\documentclass" and self.open_documents:
            # The preamble of a part that also compiles by itself.
            self._stream.until(lambda token: token == r"\begin" and self._stream.peek(1) == "document")
            self._stream.put_back(r"\begin")
        elif command in (r"\bibliographystyle", r"\setcitestyle"):
            self.declarations.settings[command] = names
        else:
            for name in names.replace(" ", "").split(","):
                self.declarations.settings[name] = options
                if command == r"\usepackage":
                    self.expander.read_package(name)

    def _database(self, _: str) -> None:
        self._stream.option()
        for name in filter(None, map(str.strip, self.expander.word().split(","))):
            self.declarations.databases.append(name if name.lower().endswith((".bib", ".json")) else f"{name}.bib")

    def _exclude(self, _: str) -> None:
        self._unread_environments.add(self.expander.word())
