"""What the feature groups may see of a record. People's labels and gold contexts are not part of it."""

from dataclasses import dataclass

from cca_toolkit._records import Citation, Cue
from cca_toolkit.rules._matcher import CueMatch, CueMatcher
from cca_toolkit.rules._tokens import MaskedSentence, mask_sentence

SENTENCES_BEFORE, SENTENCES_AFTER = 2, 3


@dataclass(frozen=True, slots=True)
class Context:
    """Sentences and their cues, by their offset from the citance."""

    section: str
    sentences: dict[int, MaskedSentence]
    matches: dict[int, list[CueMatch]]

    @property
    def citance(self) -> MaskedSentence:
        return self.sentences[0]

    def cues(self) -> list[Cue]:
        """The citance's cues that speak for some function."""
        cues = []
        for match in self.matches[0]:
            if match.label and not match.negated:
                start, end = self.citance.spans[match.start][0], self.citance.spans[match.end - 1][1]
                cues.append(Cue(rule=match.rule, text=self.citance.text[start:end], sentence=0, start=start, end=end))
        return cues


def context_of(record: Citation, matcher: CueMatcher) -> Context:
    """`record` has its target set."""
    neighbours = [
        *zip(range(-1, -SENTENCES_BEFORE - 1, -1), reversed(record.before), strict=False),
        *zip(range(1, SENTENCES_AFTER + 1), record.after, strict=False),
    ]
    sentences = {0: mask_sentence(record.sentence, (record.start or 0, record.end or 0))}
    sentences |= {offset: mask_sentence(text) for offset, text in neighbours}
    matches = {offset: matcher.find(sentence) for offset, sentence in sentences.items()}
    return Context(record.section or "", sentences, matches)
