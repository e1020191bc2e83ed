"""What a paper says of itself: its title and authors, its packages and its bibliography."""

from collections.abc import Callable

from cca_toolkit._papers.bibliographies.keyed_text import Piece, words_of
from cca_toolkit._papers.bibliographies.people import people_in
from cca_toolkit._papers.latex.expander import Expander
from cca_toolkit._papers.latex.macros import STAR
from cca_toolkit._papers.latex.tokens import Tokens, source_of
from cca_toolkit._papers.reference_fields import dated
from cca_toolkit._records import Work

BETWEEN_AUTHORS = "\f"


class Declarations:
    """`settings` are the class and packages that the paper names, each with its options, and its styles by command."""

    def __init__(self, expander: Expander, typeset: Callable[[Tokens], list[Piece]]) -> None:
        self.work = Work()
        self.settings: dict[str, str] = {}
        self.databases: list[str] = []
        self._expander = expander
        self._stream = expander.stream
        self._typeset = typeset
        self.handlers: dict[str, Callable[[str], None]] = {
            r"\title \icmltitle \Title \TITLE": self._title,
            r"\author \Author": self._author,
            r"\date \acmYear \pubyear": self._date,
            r"\usepackage \RequirePackage": self._packages,
            r"\bibliographystyle \setcitestyle": self._style,
            r"\bibliography \addbibresource \addglobalbib": self._databases,
        }

    def _pieces(self) -> list[Piece]:
        self._stream.take(STAR)
        self._stream.option()
        return self._typeset(self._stream.argument())

    def _title(self, _: str) -> None:
        title = words_of(self._pieces())
        self.work.title = self.work.title or title or None

    def _author(self, _: str) -> None:
        # A formula among names is the mark of an address.
        byline = "".join(piece if isinstance(piece, str) else "," for piece in self._pieces())
        self._stream.option()
        for group in byline.split(BETWEEN_AUTHORS):
            self.work.authors += people_in(group)

    def _date(self, _: str) -> None:
        self.work.year = dated(words_of(self._pieces()))[0] or self.work.year

    def _packages(self, _: str) -> None:
        for name in self.read_names_and_options():
            self._expander.read_package(name)

    def read_names_and_options(self) -> list[str]:
        options = source_of(self._stream.option() or [])
        names = self._expander.word().replace(" ", "").split(",")
        self._stream.option()
        self.settings |= dict.fromkeys(names, options)
        return names

    def _style(self, command: str) -> None:
        self.settings[command] = self._expander.word()

    def _databases(self, _: str) -> None:
        self._stream.option()
        for name in filter(None, map(str.strip, self._expander.word().split(","))):
            self.databases.append(name if name.lower().endswith((".bib", ".json")) else f"{name}.bib")
