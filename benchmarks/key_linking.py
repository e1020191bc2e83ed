"""How many of the keys that LaTeX and Pandoc papers cite come out as linked citations.

CCA_PAPERS=FOLDER python benchmarks/key_linking.py [--each]

FOLDER/latex and FOLDER/markdown hold a folder for each paper. The truth is found by regular expressions that share no
code with the readers. The exit status is 1 if the target is missed.
"""

import argparse
import os
import re
import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from cca_toolkit._papers import citations_of, read_paper

TARGET = 0.99

TEX_COMMENT = re.compile(r"(?<!\\)%.*|\\begin\{comment\}(?s:.*?)\\end\{comment\}|\\iffalse(?s:.*?)\\fi\b")
TEX_INPUT = re.compile(r"\\(?:input|include)\{([^}]+)\}")
TEX_CITATION = re.compile(r"\\(?:cite(?:[tp](?:alias)?|al[tp]|author|year)?|newcite)\*?(?:\[[^\]]*\])*\s*\{([^}#]+)\}")
MARKDOWN_UNREAD = re.compile(r"(?ms)\A---\n.*?\n(?:---|\.\.\.)\n|<!--.*?-->|^```.*?^```|`[^`\n]+`|\]\([^)]*\)")
MARKDOWN_ALIAS = re.compile(r"(?m)^\[@(\S+)\]: (\S+)$")
MARKDOWN_KEY = re.compile(r"(?<![^\s\[;(-])@(?!fig:|tbl:|eq:)(\w[^\s;,\]]*[\w/])")
BIBTEX_KEY = re.compile(r"@\w+\s*\{\s*([^\s,]+)")


def tex_source(file: Path, folder: Path) -> str:
    def included(command: re.Match[str]) -> str:
        part = folder / (command[1].removesuffix(".tex") + ".tex")
        return tex_source(part, folder) if part.is_file() else ""

    return TEX_INPUT.sub(included, TEX_COMMENT.sub("", file.read_text(encoding="utf-8")))


def tex_keys(file: Path) -> list[str]:
    body = tex_source(file, file.parent).partition(r"\begin{document}")[2].partition(r"\end{document}")[0]
    return [key.strip() for keys in TEX_CITATION.findall(body) for key in keys.split(",") if key.strip()]


def markdown_keys(file: Path) -> list[str]:
    text = file.read_text(encoding="utf-8")
    aliases = dict(MARKDOWN_ALIAS.findall(text))
    defined = {key for bib in file.parent.glob("*.bib") for key in BIBTEX_KEY.findall(bib.read_text(encoding="utf-8"))}
    keys = (
        aliases.get(key, key) for key in MARKDOWN_KEY.findall(MARKDOWN_UNREAD.sub(" ", MARKDOWN_ALIAS.sub("", text)))
    )
    # Pandoc Scholar puts the reason for a citation before its key.
    return [key.partition(":")[2] if key.partition(":")[2] in defined else key for key in keys]


def papers(root: Path) -> Iterator[tuple[str, Path, list[str]]]:
    for file in sorted(root.glob("latex/*/*.tex")):
        if r"\documentclass" in TEX_COMMENT.sub("", file.read_text(encoding="utf-8")):
            yield "LaTeX", file, tex_keys(file)
    for file in sorted(root.glob("markdown/*/*.md")):
        yield "Pandoc", file, markdown_keys(file)


def compare(file: Path, keys: list[str]) -> tuple[Counter[str], Counter[str]]:
    """The mentions that were missed, and those that were linked though no key stands for them."""
    with warnings.catch_warnings(action="ignore"):
        citations = citations_of(read_paper(file, file.name))
    true = Counter(key.lower() for key in keys)
    linked = Counter(str(reference.id).lower() for citation in citations for reference in citation.references)
    return true - linked, linked - true


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--each", action="store_true", help="list what was missed or added in each paper")
    show_each = parser.parse_args().each
    totals: dict[str, Counter[str]] = {"LaTeX": Counter(), "Pandoc": Counter()}
    for kind, file, keys in papers(Path(os.environ["CCA_PAPERS"])):
        missed, added = compare(file, keys)
        totals[kind].update(papers=1, keys=len(keys), linked=len(keys) - missed.total(), added=added.total())
        if show_each:
            print(f"{file.parent.name}: {len(keys)} keys, missed {dict(missed)}, added {dict(added)}")
    for kind, total in totals.items():
        print(
            f"{kind}: {total['papers']} papers, {total['linked']} of {total['keys']} cited keys linked "
            f"({total['linked'] / max(1, total['keys']):.1%}; target {TARGET:.0%}), {total['added']} further links"
        )
    return int(any(total["linked"] < TARGET * max(1, total["keys"]) for total in totals.values()))


if __name__ == "__main__":
    sys.exit(main())
