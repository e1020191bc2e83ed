"""Turns expanded tokens into paragraphs, with their citations."""

import re
from collections.abc import Callable

from cca_toolkit._errors import InputError
from cca_toolkit._papers.bibliographies.files import PaperFiles
from cca_toolkit._papers.bibliographies.keyed_text import CrossReference, KeyedCitation, Piece, words_of
from cca_toolkit._papers.bibliographies.page import Page
from cca_toolkit._papers.latex import environment_kinds
from cca_toolkit._papers.latex.citation_commands import is_citation_command, keep_option_that_cites, read_citation
from cca_toolkit._papers.latex.declarations import BETWEEN_AUTHORS, Declarations
from cca_toolkit._papers.latex.environments import Environments
from cca_toolkit._papers.latex.expander import Expander
from cca_toolkit._papers.latex.macros import STAR
from cca_toolkit._papers.latex.numbering import Numbering, kind_named_by
from cca_toolkit._papers.latex.recognition import CLASSES_OF_PARTS
from cca_toolkit._papers.latex.symbols import ACCENTS, accented, symbols, with_ligatures
from cca_toolkit._papers.latex.tokens import LITERAL, Tokens, is_command, source_of
from cca_toolkit._papers.latex.unknown_commands import ASSIGNED_VALUE, read_unknown

_HEADINGS = (r"\chapter", r"\section", r"\subsection", r"\subsubsection", r"\paragraph", r"\subparagraph")
_FORMULA_OPENERS = {"$": "$", "$$": "$$", r"\)": r"\(", r"\]": r"\["}
_NUMBER = re.compile(r"-?\d+")
_DOT = re.compile(r"\.")
_SUM = re.compile(r".[-+]")
_BARE_PERCENT = re.compile(r"(?<!\\)%")


class Typesetter:
    def __init__(self, name: str, files: PaperFiles | None = None) -> None:
        self.page = Page()
        self.numbering = Numbering()
        self.expander = Expander(name, files)
        self.declarations = Declarations(self.expander, self.pieces)
        self.reference_lists: list[Tokens] = []
        # What `\cite` prints is known only once the packages and the bibliography are.
        self.plain_citations: list[KeyedCitation] = []
        self.is_in_document = False
        self._open_parts = 0
        self._stream = self.expander.stream
        self._symbols = symbols()
        self._environments = Environments(self._stream, self.page, self.numbering)
        self._unread_environments = set(environment_kinds.UNREAD)
        handlers: dict[str, Callable[[str], object]] = {
            **self.declarations.handlers,
            "{ }": self._brace,
            r"$ $$ \( \) \[ \]": self._formula_mark,
            r"\left \right": lambda _: self._stream.take(_DOT),
            r"\frac \dfrac \tfrac \nicefrac \sfrac": self._fraction,
            r"\penalty": lambda _: self._stream.take(_NUMBER),
            "~": lambda _: self.page.add(" "),
            r"\and": lambda _: self.page.add(BETWEEN_AUTHORS),
            "&": self._next_cell,
            r"\\": self._next_line,
            r"\par": lambda _: self.page.break_paragraph(),
            r"\item": self._item,
            r"\documentclass \documentstyle": self._document_class,
            r"\begin": self._begin,
            r"\end": self._end,
            " ".join(_HEADINGS): self._heading,
            r"\appendix \appendices": lambda _: self.numbering.start_appendix(),
            r"\footnote \footnotetext \thanks \endnote \tablefootnote \sidenote \marginnote \marginpar": self._note,
            r"\caption \subcaption \captionof \tablecaption \subfloat \subfigure": self._caption,
            r"\abstract": self._abstract,
            r"\label": lambda _: self.numbering.label(self.expander.word()),
            r"\ref \pageref \subref \nameref \vref \autoref \Autoref \cref \Cref": self._cross_reference,
            r"\gls \Gls \glspl \Glspl \ac \acp \acs \acl \acf \acrshort \acrlong \acrfull": self._acronym,
            r"\excludecomment": lambda _: self._unread_environments.add(self.expander.word()),
            r"\twocolumn": lambda _: self._stream.insert(self._stream.long_option()),
            " ".join(ACCENTS): self._accent,
        }
        self._handlers = {token: handler for tokens, handler in handlers.items() for token in tokens.split()}
        self.expander.definitions.built_in = self._handlers.keys()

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

    def pieces_of(self, source: str) -> list[Piece]:
        """For a scrap of TeX in another format, where `%` is no comment and a fault is not worth losing the paper."""
        tokens = self._stream.tokenize(_BARE_PERCENT.sub(r"\\%", source))
        try:
            return self.pieces(tokens)
        except InputError:
            return [source_of([token for token in tokens if not is_command(token) and token.strip("{}$")])]

    def text_of(self, source: str) -> str:
        return words_of(self.pieces_of(source))

    def _set_apart(self, tokens: Tokens, place: str, is_captured: bool = False) -> list[Piece]:
        flow = self.page.open(place, is_captured)
        try:
            with self._stream.only(tokens), self._environments.apart():
                self.run()
        finally:
            pieces = self.page.close(flow)
        return pieces

    def _command(self, command: str) -> None:
        is_in_text = self.page.flow.formula is None
        if symbol := self._symbols.get(command):
            self.page.add(symbol)
            if symbol.isalpha() and is_in_text:
                self._stream.skip_spaces()
        elif is_citation_command(command):
            self._cite(command)
        elif is_in_text:
            self.page.add(read_unknown(command, self._stream, self.page.flow.is_between_words))

    def _cite(self, command: str) -> None:
        citation = read_citation(command, self._stream, self.expander.expanded, self.pieces)
        if citation.cited:
            self.page.add(citation)
            if command == r"\cite":
                self.plain_citations.append(citation)

    def _brace(self, brace: str) -> None:
        flow = self.page.flow
        flow.depth = flow.depth + 1 if brace == "{" else max(0, flow.depth - 1)
        self._environments.check_nesting()

    def _formula_mark(self, mark: str) -> None:
        """A formula within a formula's `\\text{...}` is part of the outer one."""
        flow = self.page.flow
        space = " " if mark in ("$$", r"\[", r"\]") else ""
        if flow.formula is None and mark not in (r"\)", r"\]"):
            self.page.add(space)
            self.page.start_formula(mark)
        elif flow.formula_opener == (_FORMULA_OPENERS.get(mark), flow.depth):
            self.page.end_formula()
            self.page.add(space)

    def _fraction(self, _: str) -> None:
        terms = self._stream.argument(), self._stream.argument()
        above, below = (["(", *term, ")"] if _SUM.search(source_of(term)) else term for term in terms)
        self._stream.insert([*above, "/", *below])

    def _next_cell(self, _: str) -> None:
        flow = self.page.flow
        if flow.is_between_cells:
            self.page.add(" | " if flow.paragraph else "")
        else:
            self.page.add(" " if flow.formula is not None or flow.has_cells else "&")

    def _next_line(self, _: str) -> None:
        self._stream.take(STAR)
        if self._stream.peek() == "[" or (self._stream.is_next("[") and ASSIGNED_VALUE.match(self._stream.peek(2))):
            keep_option_that_cites(self._stream)
        if self.page.flow.is_between_cells:
            self.page.end_paragraph()
        else:
            self.page.add("\n")

    def _item(self, _: str) -> None:
        self.page.break_paragraph()
        self._environments.count_item()
        self._stream.insert([*(self._stream.option() or []), " "])

    def _document_class(self, _: str) -> None:
        """An included file that also compiles by itself has a preamble of its own."""
        is_part = self.declarations.read_names_and_options()[0] in CLASSES_OF_PARTS and self.page.paragraphs
        if self.is_in_document or is_part:
            self._stream.until(lambda token: token == r"\begin" and self._stream.peek(1) == "document")
            self._stream.argument()
            self._open_parts += 1

    def _begin(self, _: str) -> None:
        written = self.expander.word()
        name = written.rstrip("*")
        if own := self.expander.definitions.macros.get(f"{{{written}}}"):
            self._stream.insert(own.expansion(self._stream), written)
        elif name == "document" and self.is_in_document:
            self._open_parts += 1
        elif name == "document":
            self._environments.end_all()
            self.page.start_document()
            self.is_in_document = True
        elif name in environment_kinds.REFERENCE_LISTS:
            self.reference_lists.append(self._stream.environment_body(written))
        elif name in environment_kinds.DRAWINGS:
            self._drawing(self._stream.environment_body(written))
        elif name in self._unread_environments:
            self._stream.environment_body(written)
        else:
            self._environments.begin(written)

    def _end(self, _: str) -> None:
        written = self.expander.word()
        if own := self.expander.definitions.macros.get(f"{{/{written}}}"):
            self._stream.insert(own.body, written)
        elif written != "document":
            self._environments.end(written)
        elif self._open_parts:
            self._open_parts -= 1
        else:
            self.is_in_document = False
            self._stream.rest()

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
            if self.page.flow.place != "body" and command in _HEADINGS[:3]:
                # A float that was left open would swallow the rest of the paper.
                self._environments.end_all()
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
        if command == r"\captionof":
            self.numbering.count(self.expander.word())
        elif not command.startswith(r"\sub"):
            self._environments.count_caption()
        option = self._stream.option() or []
        self._set_apart(option if command.startswith(r"\subf") else self._stream.argument(), "caption")

    def _abstract(self, _: str) -> None:
        self._stream.option()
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
