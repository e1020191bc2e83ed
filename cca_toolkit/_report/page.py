"""From a stream of analysed papers to the page."""

import base64
import hashlib
from collections.abc import Iterable
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from cca_toolkit._references import Analysis, cited_filter
from cca_toolkit._references.assessment import papers_in
from cca_toolkit._references.naming import full_name, short_name
from cca_toolkit._writing import whole_file

if TYPE_CHECKING:
    from jinja2 import Environment

REPORT_SUFFIXES = (".html", ".htm")
# Papers are shown in full until they fill this many characters. Browsers grow slow on much more.
ROOM_FOR_PAPERS = 8_000_000
_ASSETS = Path(__file__).with_name("assets")


def write_report(analyses: Iterable[Analysis], path: str | PathLike[str], *, cited: Iterable[str] = ()) -> int:
    """Writes the page whole or not at all, and returns the number of papers that it covers.

    The analyses are read once, as a stream. Their digests should come from `digest_of(paper, with_text=True)`.
    """
    from markupsafe import Markup

    from cca_toolkit._report.overview import Overview
    from cca_toolkit._report.paper_view import assessed, paper_view
    from cca_toolkit._report.styles import LabelStyles

    queries = [cited] if isinstance(cited, str) else list(cited)
    is_wanted = cited_filter(queries) if queries else None
    styles, overview, environment = LabelStyles(), Overview(), _environment()
    shown: list[tuple[str, str, Markup]] = []
    room = ROOM_FOR_PAPERS
    with whole_file(Path(path)) as partial:
        for analysis in (paper for each in analyses for paper in papers_in(each)):
            paper = assessed(analysis, is_wanted)
            styles.add(paper.scheme)
            anchor = None
            if room > 0 and (paper.rows or not queries):
                anchor = f"p{len(shown) + 1}"
                html = environment.get_template("paper.html").render(paper=paper_view(paper, anchor), styles=styles)
                shown.append((anchor, paper.title, Markup(html)))
                room -= len(html)
            overview.add(paper, anchor, is_listed=bool(paper.rows) or not queries)

        script = (_ASSETS / "report.js").read_text(encoding="utf-8")
        page = environment.get_template("page.html").render(
            shown=shown,
            overview=None if overview.papers_read == len(shown) == 1 else overview,
            queries=queries,
            styles=styles,
            css=Markup((_ASSETS / "report.css").read_text(encoding="utf-8")),
            script=Markup(script),
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
        partial.write_text(page, encoding="utf-8", errors="replace", newline="\n")
    return overview.papers_read


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(_ASSETS),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters |= {
        "short_name": short_name,
        "full_name": full_name,
        "doi_link": lambda doi: f"https://doi.org/{quote(doi, errors='replace')}",
        "counted": lambda count, noun: f"{count:,} {noun}{'s' * (count != 1)}",
    }
    return environment
