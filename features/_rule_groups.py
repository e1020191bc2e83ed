"""Features of what the rules make of a citation: cues, votes, chains and context."""

from cca_toolkit.features._text_groups import CLAUSE_BREAKS, present, stem
from cca_toolkit.rules._ballot import Ballot
from cca_toolkit.rules._context import connective_of
from cca_toolkit.rules._label_model import tally
from cca_toolkit.rules._matcher import CueMatch
from cca_toolkit.rules._tokens import CITED, MaskedSentence

_BARRIERS = CLAUSE_BREAKS | {CITED}


def cue_features(ballot: Ballot) -> dict[str, float]:
    """A cue counts for less the further it is from the target, so that trees can learn its reach."""
    features: dict[str, float] = {}
    for match in ballot.window.matches[0]:
        rule = match.rule
        if match.denied:
            features[f"denied {rule.label or rule.id}"] = 1.0
            continue
        side, closeness = _placing(match, ballot.window.citance)
        for name in (rule.id, f"{side} {rule.id}", *([rule.label] if rule.label else [])):
            features[name] = max(closeness, features.get(name, 0.0))
        if rule.label:
            features[f"count {rule.label}"] = features.get(f"count {rule.label}", 0.0) + 1
    return features


def _placing(match: CueMatch, citance: MaskedSentence) -> tuple[str, float]:
    target = citance.target
    if target is None or match.start <= target < match.end:
        return "at", 1.0
    side = "left" if match.start < target else "right"
    between = citance.words[match.end : target] if side == "left" else citance.words[target + 1 : match.start]
    distance = len(between) + 5 * sum(map(_BARRIERS.__contains__, between))
    return side, 1 / (2 + distance // 3)


def vote_features(ballot: Ballot) -> dict[str, float]:
    features = present(vote.cue.rule for vote in ballot.votes)
    features |= {f"for {label}": weight for label, weight in tally(ballot.votes).items()}
    standing = tally(ballot.standing)
    features[f"winner {max(standing, key=standing.__getitem__, default='none')}"] = 1.0
    return features


def chain_features(ballot: Ballot) -> dict[str, float]:
    window = ballot.window
    referent = window.referent
    names = [f"{mention.kind} {'before' if mention.sentence < 0 else 'after'}" for mention in window.chain]
    names += ["agent"] * referent.is_agent + ["salient"] * referent.is_salient + ["named"] * bool(referent.names)
    for offset in {mention.sentence for mention in window.chain if mention.sentence > 0}:
        names += [f"cue {match.rule.label or match.rule.id}" for match in window.matches[offset] if not match.denied]
    return present(names)


def context_features(ballot: Ballot) -> dict[str, float]:
    window = ballot.window
    names = []
    for offset in window.context:
        if offset != 0:
            sentence = window.sentences[offset]
            names += [f"has {offset:+}", f"link {connective_of(sentence)}"]
            names += [f"word={stem(word)}" for word in sentence.words]
            names += [f"cue {match.rule.id}" for match in window.matches[offset] if not match.denied]
    return present(names)
