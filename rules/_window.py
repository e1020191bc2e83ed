"""What rules and features may see of a record. People's labels and gold contexts are not part of it."""

from dataclasses import dataclass

from cca_toolkit._records import SENTENCES_AFTER, SENTENCES_BEFORE, Citation, Discourse
from cca_toolkit.rules._context import context_sentences
from cca_toolkit.rules._coreference import Mention, Referent, chain_of, referent_of
from cca_toolkit.rules._matcher import CueMatch, CueMatcher
from cca_toolkit.rules._sections import section_kinds
from cca_toolkit.rules._tokens import MaskedSentence, mask_sentence

_NO_DISCOURSE = Discourse()


@dataclass(frozen=True, slots=True)
class Window:
    """Sentences and their cues by their offset from the citance, and what the heuristics make of them."""

    sections: tuple[str, ...]
    sentences: dict[int, MaskedSentence]
    matches: dict[int, list[CueMatch]]
    opening: int | None
    """The offset of the sentence that opens the paragraph, where that is known."""
    referent: Referent
    chain: list[Mention]
    context: list[int]

    @property
    def citance(self) -> MaskedSentence:
        return self.sentences[0]


def window_of(record: Citation, matcher: CueMatcher) -> Window:
    """`record` has its target set."""
    discourse = record.discourse or _NO_DISCOURSE
    first, last = discourse.section_span or (-SENTENCES_BEFORE, SENTENCES_AFTER)
    neighbours = [
        *zip(range(-1, max(first, -SENTENCES_BEFORE) - 1, -1), reversed(record.before), strict=False),
        *zip(range(1, min(last, SENTENCES_AFTER) + 1), record.after, strict=False),
    ]
    sentences = {0: mask_sentence(record.sentence, (record.start or 0, record.end or 0))}
    sentences |= {offset: mask_sentence(text) for offset, text in neighbours}
    referent = referent_of(sentences[0], discourse.names)
    chain = chain_of(referent, sentences)
    context = context_sentences(referent, chain, sentences)

    opening = None if discourse.position is None else -abs(discourse.position)
    if opening and discourse.opening and opening not in sentences:
        sentences[opening] = mask_sentence(discourse.opening)
    matches = {offset: matcher.find(sentence) for offset, sentence in sentences.items()}
    return Window(section_kinds(record.section), sentences, matches, opening, referent, chain, context)
