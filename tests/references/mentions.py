"""Records with made-up predictions."""

from cca_toolkit import Citation, Reference, load_scheme

HOLT = Reference(id="b1", title="A trap for pond snails", authors=["Holt", "Ünal"], year=2004, doi="10.1234/Trap(4)")
ROY = Reference(id="b2", title="Reefs in winter", authors=["van Roy"], year=2010, pmid="998877")


def mention(number, scores, *, predicted=None, references=(HOLT,), scheme="multicite", **fields):
    """Labels that are not in `scores` get 0. Unless given, `predicted` is the labels that reach 0.5."""
    given = {
        "id": f"p#{number}",
        "paper": "p",
        "sentence": f"[1] is in sentence {number}.",
        "start": 0,
        "end": 3,
        "references": list(references),
        "scheme": scheme,
        "scores": dict.fromkeys(load_scheme(scheme).names, 0.0) | scores,
        "predicted": [label for label, score in scores.items() if score >= 0.5] if predicted is None else predicted,
    }
    return Citation(**given | fields)
