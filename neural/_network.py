"""The encoder with its poolers and heads."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from cca_toolkit.neural._batches import FARTHEST_OFFSET
from cca_toolkit.neural._passages import TRAITS
from cca_toolkit.neural._variants import Pooler, Variant

_ATTENTION_SIZE = 250
_DROPOUT = 0.1
# Finite, so that pooling a sentence that is only padding gives no NaN.
_LEFT_OUT = -1e4


class Pool(nn.Module):
    """Pools vectors (batch, items, size) under masks (batch, groups, items) to (batch, groups, size)."""

    def __init__(self, kind: Pooler, size: int) -> None:
        super().__init__()
        self.kind = kind
        if kind == "attention":
            self.attention = nn.Sequential(
                nn.Linear(size, _ATTENTION_SIZE), nn.Tanh(), nn.Linear(_ATTENTION_SIZE, 1, bias=False)
            )

    def forward(self, vectors: Tensor, masks: Tensor, separators: Tensor | None = None) -> Tensor:
        if self.kind == "cls":
            return vectors[:, :1]
        if self.kind == "sep":
            assert separators is not None
            return vectors.gather(1, separators[:, :, None].expand(-1, -1, vectors.shape[2]))
        left_out = (~masks).to(vectors.dtype) * _LEFT_OUT
        if self.kind == "max":
            return (vectors[:, None] + left_out[:, :, :, None]).amax(2)
        scores = left_out if self.kind == "mean" else left_out + self.attention(vectors).transpose(1, 2)
        return scores.softmax(2) @ vectors


class ContextHead(nn.Module):
    """For each target and sentence, the log-odds that the sentence is part of the target's context."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.mean = Pool("mean", size)
        self.norm = nn.LayerNorm(size)
        self.hidden = nn.Linear(4 * size, size)
        self.distances = nn.Embedding(2 * FARTHEST_OFFSET + 1, size)
        self.traits = nn.Embedding(TRAITS, size)
        self.output = nn.Sequential(nn.GELU(), nn.Dropout(_DROPOUT), nn.Linear(size, 1))
        for embedding in (self.distances, self.traits):
            nn.init.normal_(embedding.weight, std=0.2)

    def forward(self, sentences: Tensor, citance: Tensor, segment: Tensor, distances: Tensor, traits: Tensor) -> Tensor:
        sentences, citance, segment = map(self.norm, (sentences, citance, segment))
        citance, segment = citance.expand_as(sentences), segment[:, None].expand_as(sentences)
        hidden = self.hidden(torch.cat([sentences, citance, segment, sentences * citance], 2))
        logits: Tensor = self.output(hidden + self.distances(distances) + self.traits(traits))
        return logits[:, :, 0]


class Network(nn.Module):
    """Takes the fields of a `Batch`. Gives each head's logits for every target, and last the tagger's, if any."""

    def __init__(self, encoder: nn.Module, size: int, variant: Variant, labels: Sequence[int], tags: bool) -> None:
        super().__init__()
        self.encoder, self.variant, self.size = encoder, variant, size
        poolers = {"citance": variant.citance, "context": variant.context, "sentence": variant.sentence}
        self.pools = nn.ModuleDict({part: Pool(kind, size) for part, kind in poolers.items() if kind})
        parts = variant.segment + bool(variant.citance) + bool(variant.context)
        self.width = size * (1 + len(variant.neighbours) if variant.layout == "separate" else parts)
        self.heads = nn.ModuleList(self._head(count) for count in labels)
        self.tagger = ContextHead(size) if tags else None

    def forward(
        self,
        tokens: Tensor,
        attended: Tensor,
        sentence_of: Tensor,
        separators: Tensor,
        citances: Tensor,
        target_passages: Tensor,
        target_positions: Tensor,
        distances: Tensor,
        traits: Tensor,
    ) -> tuple[Tensor, ...]:
        encoded = self.encoder(input_ids=tokens, attention_mask=attended)[0]
        if self.variant.layout == "separate":
            return tuple(head(encoded[:, 0].reshape(-1, self.width)) for head in self.heads)

        places = torch.arange(separators.shape[1], device=tokens.device)
        in_sentence = sentence_of[:, None] == places[None, :, None]
        in_citance = (sentence_of == citances[:, None])[:, None]
        segments = encoded[target_passages, target_positions]
        features = [segments] if self.variant.segment else []
        if self.variant.citance:
            citance = self.pools["citance"](encoded, in_citance, separators.gather(1, citances[:, None]))
            features.append(citance[target_passages, 0])
        if self.variant.context:
            items, present = encoded, sentence_of >= 0
            if self.variant.sentence:
                items, present = self.pools["sentence"](encoded, in_sentence, separators), separators > 0
            features.append(self.pools["context"](items, present[:, None])[target_passages, 0])

        logits = [head(torch.cat(features, 1)) for head in self.heads]
        if self.tagger is not None:
            means = (self.tagger.mean(encoded, masks)[target_passages] for masks in (in_sentence, in_citance))
            logits.append(self.tagger(*means, segments, distances, traits))
        return tuple(logits)

    def _head(self, labels: int) -> nn.Module:
        if self.variant.head == "linear":
            return nn.Sequential(nn.Dropout(_DROPOUT), nn.Linear(self.width, labels))
        hidden = 2 * self.width
        layers = (nn.Linear(self.width, hidden), nn.GELU(), nn.Dropout(_DROPOUT), nn.Linear(hidden, labels))
        # Encoders differ in the scale of their output, and a head on a faint one learns slowly.
        return nn.Sequential(nn.LayerNorm(self.width), *layers)
