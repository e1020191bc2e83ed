"""Reads the commands by which a paper defines its own."""

import re
from collections.abc import Callable, Container

from cca_toolkit._papers.latex.citation_commands import is_citation_command
from cca_toolkit._papers.latex.environment_kinds import SIGNATURES
from cca_toolkit._papers.latex.macros import STAR, Macro
from cca_toolkit._papers.latex.standard_macros import standard_macros
from cca_toolkit._papers.latex.stream import TokenStream
from cca_toolkit._papers.latex.tokens import PARAGRAPH, Tokens, is_command, source_of
from cca_toolkit._text.patterns import word_set

# Papers redefine these to change their looks, and their meaning has to survive that.
_STRUCTURAL = word_set(
    r"""\begin \end \input \include \par \item \label \ref \eqref \footnote \caption \title \author \maketitle
    \url \href \chapter \section \subsection \subsubsection \paragraph \subparagraph \appendix \abstract \and
    \And \AND \thanks \\ \bibliography \bibitem \newblock
    {document} {abstract} {thebibliography} {figure} {table} {tabular} {equation} \TeX \LaTeX \BibTeX"""
)
# A macro that programs TeX would be misread. Like any unknown command, it prints its arguments instead.
_PROGRAMMING = re.compile(r"\\(?:\w*@\w|expandafter|csname|futurelet|loop|catcode|afterassignment)")
_SIMPLE_PARAMETERS = re.compile(r"(?:\[#\d\]|#\d)*/?")
_XPARSE_ARGUMENT = re.compile(r"[mo]|O\{(?P<default>[^{}]*)\}|(?P<other>[^\s+!])")
_EQUALS = re.compile("=")


class Definitions:
    """The macros by name. An environment's are under `{name}` and `{/name}`. Every definition is global."""

    def __init__(self, stream: TokenStream) -> None:
        self.macros = dict(standard_macros())
        # `\let` gives a built-in command a second name, which keeps its meaning when the first is redefined.
        self.aliases: dict[str, str] = {}
        # A style file adds commands, but its versions of known ones only say how they look.
        self.is_in_package = False
        self.built_in: Container[str] = ()
        self.acronyms: dict[str, tuple[Tokens, Tokens]] = {}
        self._stream = stream
        readers: dict[str, Callable[[str], None]] = {
            "newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd": self._command,
            "DeclareMathOperator": self._command,
            "def gdef edef xdef": self._primitive,
            "NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand": self._document_command,
            "newenvironment renewenvironment": self._environment,
            "newacronym newabbreviation acrodef newacro acro": self._acronym,
            "let LetLtxMacro NewCommandCopy": self._let,
        }
        self.readers = {f"\\{name}": reader for names, reader in readers.items() for name in names.split()}

    def _command(self, command: str) -> None:
        self._stream.take(STAR)
        name = source_of(self._stream.argument()).strip()
        macro = self._with_counted_arguments()
        if command != r"\providecommand" or name not in self.macros:
            self._define(name, macro)

    def _environment(self, _: str) -> None:
        self._stream.take(STAR)
        name = source_of(self._stream.argument()).strip()
        opening, closing = self._with_counted_arguments(), Macro("", self._stream.argument())
        is_reserved = f"{{{name}}}" in _STRUCTURAL or (self.is_in_package and name in SIGNATURES)
        if not is_reserved and not _PROGRAMMING.search(" ".join(opening.body + closing.body)):
            self.macros |= {f"{{{name}}}": opening, f"{{/{name}}}": closing}

    def _with_counted_arguments(self) -> Macro:
        written = source_of(self._stream.option() or []).strip()
        count = int(written) if written in set("123456789") else 0
        default = self._stream.option()
        if default is None:
            return Macro("m" * count, self._stream.argument())
        return Macro("o" + "m" * (count - 1), self._stream.argument(), {1: default})

    def _primitive(self, command: str) -> None:
        name = source_of(self._stream.argument())
        parameters = ""
        while self._stream.peek() not in ("{", "}", "", PARAGRAPH):
            parameters += (self._stream.next() or "").strip()
        body = self._stream.argument()
        extends_itself = command in (r"\edef", r"\xdef") and name in body
        if _SIMPLE_PARAMETERS.fullmatch(parameters) and not extends_itself:
            self._define(name, Macro(re.sub(r"#\d", "m", re.sub(r"\[#\d\]", "o", parameters)), body))

    def _document_command(self, _: str) -> None:
        name = source_of(self._stream.argument()).strip()
        arguments = list(_XPARSE_ARGUMENT.finditer(source_of(self._stream.argument())))
        body = self._stream.argument()
        if not any(argument["other"] for argument in arguments):
            defaults = {n: self._stream.tokenize(a["default"] or "") for n, a in enumerate(arguments, 1)}
            self._define(name, Macro("".join(argument[0][0].lower() for argument in arguments), body, defaults))

    def _acronym(self, _: str) -> None:
        self._stream.option()
        key = self._stream.argument()
        short = self._stream.option()
        forms = [self._stream.argument()]
        if self._stream.is_next("{"):
            forms.append(self._stream.argument())
        self.acronyms[source_of(key)] = (short or (forms[0] if forms[1:] else key), forms[-1])

    def _let(self, _: str) -> None:
        name = source_of(self._stream.argument())
        self._stream.take(_EQUALS)
        meaning = source_of(self._stream.argument())
        if not name or not meaning or not self._may_define(name, [meaning]):
            return
        if meaning in self.macros or not is_command(meaning):
            self._define(name, self.macros.get(meaning) or Macro("", [meaning]))
        else:
            self.macros.pop(name, None)
            self.aliases[name] = self.aliases.get(meaning, meaning)

    def _define(self, name: str, macro: Macro) -> None:
        # Recursion that a condition ends is programming too.
        loops = name in macro.body and any(token.startswith(r"\if") for token in macro.body)
        if self._may_define(name, macro.body) and not loops and not _PROGRAMMING.search(" ".join(macro.body)):
            self.macros[name] = macro

    def _may_define(self, name: str, body: Tokens) -> bool:
        if self.is_in_package and (name in standard_macros() or name in self.built_in):
            return False
        if name == r"\cite":
            return name not in body and any(is_citation_command(token, known_only=True) for token in body)
        is_reserved = name in _STRUCTURAL or name in self.readers or is_citation_command(name, known_only=True)
        return name.startswith("\\") and not is_reserved
