"""The spaCy pipeline component `cca_citations`. spaCy imports this module through an entry point."""

from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc, Span


@Language.factory("cca_citations", default_config={"model": "default", "scheme": None, "spans_key": "citations"})
def make_component(nlp: Language, name: str, model: str, scheme: str | None, spans_key: str) -> Callable[[Doc], Doc]:
    """Sets `doc.spans[spans_key]`. A span's label is its best one, and `span._.citation` is its whole record."""
    from cca_toolkit._model_loading import load_model
    from cca_toolkit._passages import citations_in

    loaded = load_model(model, scheme)
    given = loaded._scheme_to_give(scheme)
    if not Span.has_extension("citation"):
        Span.set_extension("citation", default=None)

    def set_citations(doc: Doc) -> Doc:
        found = list(citations_in(doc.text))
        spans = []
        for (offset, _), record in zip(found, loaded._annotate([record for _, record in found], given), strict=True):
            start, end = offset + (record.start or 0), offset + (record.end or 0)
            label = next(iter(record.predicted or []), "")
            if span := doc.char_span(start, end, label=label, alignment_mode="expand"):
                span._.citation = record.to_dict()
                spans.append(span)
        doc.spans[spans_key] = spans
        return doc

    return set_citations
