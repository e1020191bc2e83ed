"""A small typesetter for test PDFs.

In a line, `^3^` is raised, `*Soil.*` is bold, `{2011>ames}` links to the line that has the anchor `ames`, and a tab
is a gap of one em. Heights count from the top of the page.
"""

import io
import re

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 600, 800
LEFT, RIGHT = 60, 310
COLUMN = 230
ROMAN, BOLD, ITALIC = "Times-Roman", "Times-Bold", "Times-Italic"

FILLER = (
    "The dunes were walked at dawn on every second day of the dry season. Each crest was staked and its height was "
    "read from the stake. Wind was logged at the camp, and rain was caught in a can beside the tent."
)
NUMBERED = [
    "Abara N, Quill T. Sand in motion along a windy coast. Dune Letters. 2011;4:10-19.",
    "Roy P, Sato K. How marram grass holds a young dune together. Coastal Notes. 2014;9:1-8.",
    "Tembo L, Holm B. A cheap probe for the water under dunes. Dune Letters. 2017;12:33-40.",
]
ALPHABETICAL = [
    "Abara, N., & Quill, T. (2011). Sand in motion along a windy coast. Dune Letters, 4, 10-19.",
    "Roy, P. (2014). How marram grass holds a young dune together in winter. Coastal Notes, 9, 1-8.",
    "Tembo, L., Holm, B., & Ito, M. (2017). A cheap probe for the water under dunes. Dune Letters, 12, 33-40.",
]
_MARKUP = re.compile(
    r"\^(?P<raised>[^^]+)\^|\*(?P<bold>[^*]+)\*|\{(?P<link>[^>]+)>(?P<to>\w+)\}|(?P<plain>\t|[^^*{\t]+)"
)


def wrapped(text, width, size=10):
    lines = [""]
    for word in text.split(" "):
        if lines[-1] and stringWidth(f"{lines[-1]} {word}", ROMAN, size) > width:
            lines.append(word)
        else:
            lines[-1] = f"{lines[-1]} {word}".lstrip()
    return lines


class Pdf:
    def __init__(self, **options):
        self._file = io.BytesIO()
        self.canvas = Canvas(self._file, pagesize=(WIDTH, HEIGHT), invariant=True, **options)
        self.x, self.y, self.width = LEFT, 100, COLUMN

    def at(self, x, y, width=COLUMN):
        self.x, self.y, self.width = x, y, width
        return self

    def page(self):
        self.canvas.showPage()
        return self.at(LEFT, 100, self.width)

    def line(self, text, size=10, font=ROMAN, indent=0, leading=1.2, anchor=None):
        x, y = self.x + indent, HEIGHT - self.y
        if anchor:
            self.canvas.bookmarkPage(anchor, fit="XYZ", left=x, top=y + size)
        for piece in _MARKUP.finditer(text):
            words = piece["raised"] or piece["bold"] or piece["link"] or piece["plain"]
            its_font, its_size = BOLD if piece["bold"] else font, size * (0.65 if piece["raised"] else 1)
            width = size if words == "\t" else stringWidth(words, its_font, its_size)
            if words != "\t":
                self.canvas.setFont(its_font, its_size)
                self.canvas.drawString(x, y + (0.35 * size if piece["raised"] else 0), words)
            if piece["link"]:
                self.canvas.linkRect("", piece["to"], (x - 1, y - 2, x + width + 1, y + size * 0.8))
            x += width
        self.y += size * leading
        return self

    def lines(self, *texts, **style):
        for text in texts:
            self.line(text, **style)
        return self

    def text(self, text, size=10, hang=0, anchor=None, **style):
        for index, line in enumerate(wrapped(text, self.width - hang, size)):
            self.line(line, size, indent=hang if index else 0, anchor=None if index else anchor, **style)
        return self

    def skip(self, points=8):
        self.y += points
        return self

    def heading(self, text, size=12, font=BOLD):
        return self.skip(12).line(text, size, font).skip(4)

    def title(self):
        self.at(LEFT, 70, self.width).line("How dunes walk inland", 18, BOLD)
        return self.heading("Introduction")

    def references(self, entries, label="", heading="References", hang=12, gap=0):
        if heading:
            self.heading(heading)
        for number, entry in enumerate(entries, 1):
            self.text(label.format(number) + entry, size=8, hang=hang, anchor=f"entry{number}").skip(gap)
        return self

    def numbered_references(self):
        return self.references(NUMBERED, "[{}] ")

    def data(self):
        self.canvas.save()
        return self._file.getvalue()


def short_paper(sentence="Dunes move with the wind [1].", **options):
    return Pdf(**options).title().text(f"{sentence} {FILLER}").numbered_references().data()
