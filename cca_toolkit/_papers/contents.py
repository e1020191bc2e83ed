"""Which files of a folder or archive are papers, and which only belong to one."""

import posixpath
import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from cca_toolkit._errors import InputError, warn
from cca_toolkit._papers.folder import Collection
from cca_toolkit._papers.opened_file import COMPRESSED_SUFFIX, OpenedFile, opened, printable, suffix_of
from cca_toolkit._papers.signatures import JSON_SUFFIXES, is_archive, is_marked_up_paper, is_pdf, is_s2orc
from cca_toolkit._papers.streams import read_whole
from cca_toolkit._reading import decode_text

_LATEX_SUFFIXES = (".tex", ".ltx", ".latex")
_PAPER_SUFFIXES = (
    *(".xml", ".nxml", ".jats", ".tei", ".txt", ".text", ".md", ".markdown", ".qmd", ".rmd"),
    *(".pdf", ".docx", ".docm", ".zip", ".tar", ".tgz"),
)
_ABOUT_THE_FOLDER = re.compile(
    r"(?i)(?:0*read_?me|licen[cs]e|copying|change(?:s|log)|contributing|code_of_conduct|requirements)(?:\.\w+)*"
)
_FOLDER_OF_FIGURES = re.compile(r"(?i)(?:fig(?:ure)?|im(?:g|age)|plot|graphic|pic(?:ture)?|diagram|logo|anc)s?")
_NAMES_A_FILE = re.compile(
    r"""\\(?:include[a-z]*|input|graphicspath|plotone|(?:verbatim|lst)input(?:listing)?)\*?\s*
    (?:\[[^\]]{0,300}\]\s*)?\{(?P<path>[^}\n]{1,300})""",
    re.VERBOSE,
)
_BEGINS_BODY = re.compile(r"(?m)^[^%\n]{0,80}\\begin\s?\{document\}")
_MOST_SUFFIXES_SHOWN = 12


@dataclass(frozen=True)
class Member:
    """A file to read, and the subfolder in which its parts and bibliography are looked for.

    `near_root` is a LaTeX paper to which the file may merely belong.
    """

    path: str
    home: str
    near_root: str | None = None


@dataclass
class _Project:
    """A folder with a LaTeX root. `mentions` are the files and folders that its sources name, without suffixes."""

    root: str
    mentions: set[str]

    def owns(self, path: str) -> bool:
        below = PurePosixPath(path).relative_to(posixpath.dirname(self.root))
        names = (*below.parent.parts, _stem(path))
        return any(name in self.mentions or _FOLDER_OF_FIGURES.fullmatch(name) for name in names)


def members_to_read(folder: Collection, name: str, archive: OpenedFile | None = None) -> list[Member]:
    """The papers and containers of papers below a folder, with a warning of the files that are left."""
    paths = folder.names()
    sources = [path for path in paths if suffix_of(path) in _LATEX_SUFFIXES]
    roots, projects = _latex_projects(folder, sources, archive)
    members, passed_over = [], []
    for path in paths:
        project = _project_of(path, projects)
        if path in roots:
            members.append(Member(path, posixpath.dirname(path)))
        elif project and (suffix_of(path) in _LATEX_SUFFIXES or project.owns(path)):
            continue
        elif _may_be_paper(folder, path, archive) or (not roots and suffix_of(path) in _LATEX_SUFFIXES):
            may_belong = project and not is_marked_up_paper(_head_of(folder, path, archive) or b"")
            members.append(Member(path, posixpath.dirname(path), project.root if project and may_belong else None))
        elif not project and suffix_of(path) not in (".bib", ".csl"):
            passed_over.append(path)
    if len(members) == 1 and members[0].path in roots:
        # All of the folder is this paper's, so `paper/main.tex` may reach `../references.bib`.
        return [Member(members[0].path, "")]
    if members and passed_over:
        suffixes = sorted({printable(suffix_of(path)) or "no suffix" for path in passed_over})
        shown = ", ".join(suffixes[:_MOST_SUFFIXES_SHOWN] + ["..."] * (len(suffixes) > _MOST_SUFFIXES_SHOWN))
        warn(f"{name}: passed over {len(passed_over)} of {len(paths)} files ({shown}).")
    return members


def holds_no_paper(name: str) -> InputError:
    return InputError(
        f"{name}: holds no file that looks like a paper. If one is a paper or a records file, name it by itself."
    )


def _may_be_paper(folder: Collection, path: str, archive: OpenedFile | None) -> bool:
    suffix = suffix_of(path)
    is_figure = suffix == ".pdf" and _FOLDER_OF_FIGURES.fullmatch(PurePosixPath(path).parent.name)
    if is_figure or _ABOUT_THE_FOLDER.fullmatch(posixpath.basename(path)):
        return False
    if suffix in _PAPER_SUFFIXES:
        return True
    # What follows the dot in `2301.00234v2` is no suffix.
    if suffix not in JSON_SUFFIXES and suffix[1:2].isalpha():
        return False
    head = _head_of(folder, path, archive)
    if head is None:
        return True  # It fails again in its turn, under its full name.
    if suffix in JSON_SUFFIXES:
        return is_s2orc(head, suffix)
    return is_marked_up_paper(head) or is_archive(head) or is_pdf(head) or COMPRESSED_SUFFIX.search(path) is not None


def _head_of(folder: Collection, path: str, archive: OpenedFile | None) -> bytes | None:
    try:
        with folder.open(path, path) as source:
            return opened(source, path, folder, path, archive).head
    except InputError:
        return None


def _latex_projects(
    folder: Collection, sources: list[str], archive: OpenedFile | None
) -> tuple[set[str], dict[str, _Project]]:
    """The roots, and the project in each folder that has one."""
    if not sources:
        return set(), {}
    from cca_toolkit._papers.latex import is_latex_root

    with_class, with_body = set(), set()
    mentions: dict[str, set[str]] = {}
    for path in sources:
        try:
            with folder.open(path, path) as source:
                text = decode_text(read_whole(opened(source, path, folder, path, archive).stream, path), path)
        except InputError:
            continue  # The paper that needs it will say so.
        mentions[path] = {_stem(part) for found in _NAMES_A_FILE.finditer(text) for part in found["path"].split("/")}
        if is_latex_root(text):
            with_class.add(path)
        if _BEGINS_BODY.search(text):
            with_body.add(path)
    # The class may be in a preamble that the true root reads in.
    preambles = {_stem(path) for path in with_class - with_body}
    readers = {path for path in with_body if mentions[path] & preambles}
    read_in = {stem for path in readers for stem in mentions[path]}
    roots = readers | {path for path in with_class if path in with_body or _stem(path) not in read_in}

    projects = {posixpath.dirname(root): _Project(root, set()) for root in sorted(roots, reverse=True)}
    for path, its_mentions in mentions.items():
        if project := _project_of(path, projects):
            project.mentions |= {_stem(path), *its_mentions}
    return roots, projects


def _project_of(path: str, projects: dict[str, _Project]) -> _Project | None:
    while path and projects:
        path = posixpath.dirname(path)
        if path in projects:
            return projects[path]
    return None


def _stem(path: str) -> str:
    return posixpath.basename(path).strip('{} "').partition(".")[0]
