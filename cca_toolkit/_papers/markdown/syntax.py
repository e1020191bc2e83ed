"""The patterns of Pandoc's front matter and citation keys."""

import re

FRONT_MATTER = re.compile(
    r"""\s*+(?P<yaml>---[ \t]*+(?:\r\n?|\n)(?=\s*+(?:\#|[\w"'-]++\ ?:)).*?[\r\n])
    (?:---|\.\.\.)[ \t]*+(?=[\r\n]|\Z)""",
    re.VERBOSE | re.DOTALL,
)

# Punctuation belongs to a key only inside it. Braces hold any other key.
_PLAIN_KEY = r"\w++(?:(?:[:.#$%&+?<>~/=-]{1,2}|://)\w++)*+"
_AT = r"(?<![\w@\\/.])(?<![\w}]-)(?<!\})@"
KEY = re.compile(
    rf"(?P<omits_authors>(?<![\w-])-)?{_AT}(?:\{{(?P<braced>[^\s{{}}]{{1,500}}+)\}}|(?P<plain>{_PLAIN_KEY}/?))"
)
CITATION_IN_BRACKETS = re.compile(rf"(?<!\\)\[[^\[\]@]{{0,200}}+{_AT}[\w{{][^\[\]]{{0,2000}}+\](?!\()")
DATED_KEY = re.compile(rf"{_AT}[^\W\d][\w:-]{{1,40}}?(?:19|20)\d\d")
