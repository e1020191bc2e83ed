"""Real transformers, tiny and randomly initialised, in the folder shapes that hubs have."""

import json
import re
import string
import tempfile
from functools import cache
from pathlib import Path

import torch
import transformers
from tokenizers import ByteLevelBPETokenizer

from cca_toolkit.neural import NeuralClassifier
from tests.made_up import PLACES, THINGS, TOOL_AND_RIVAL, WORDING

SIZES = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 64}
TEXTS = [*THINGS, *PLACES, TOOL_AND_RIVAL, *(text for texts in WORDING.values() for text in texts)]
_SCRATCH = tempfile.TemporaryDirectory()


def _seeded(build, config):
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        return build(config)


@cache
def tiny_bert(cased=False):
    """Shaped like SciBERT's folder: vocab.txt and a pytorch_model.bin with the pretraining heads, and no more."""
    folder = Path(_SCRATCH.name, "tiny-cased" if cased else "tiny-bert")
    folder.mkdir()
    words = set(re.findall(r"\w+", " ".join(TEXTS).lower())) | {"it", "this", "rain", "fell", "works", "well"}
    words |= {word.title() for word in words if cased}
    letters = [*string.ascii_lowercase, *string.digits]
    pieces = sorted({*words, *letters, *string.punctuation, *(f"##{letter}" for letter in letters)})
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *pieces]
    (folder / "vocab.txt").write_text("\n".join(vocabulary) + "\n")
    settings = {"vocab_size": len(vocabulary), "max_position_embeddings": 130, "type_vocab_size": 2, **SIZES}
    (folder / "config.json").write_text(json.dumps({"model_type": "bert", **settings}))
    model = _seeded(transformers.BertForPreTraining, transformers.BertConfig(**settings))
    torch.save(model.state_dict(), folder / "pytorch_model.bin")
    return folder


@cache
def tiny_roberta():
    folder = Path(_SCRATCH.name, "tiny-roberta")
    folder.mkdir()
    tokenizer = ByteLevelBPETokenizer()
    texts = [f" {text}" for text in TEXTS]
    tokenizer.train_from_iterator(texts, 500, 1, False, special_tokens=["<s>", "<pad>", "</s>", "<unk>", "<mask>"])
    tokenizer.save_model(str(folder))
    settings = {"vocab_size": tokenizer.get_vocab_size(), "max_position_embeddings": 66, "type_vocab_size": 1}
    _seeded(transformers.RobertaModel, transformers.RobertaConfig(**settings, **SIZES)).save_pretrained(folder)
    return folder


def tiny_model(**settings):
    """With the rates that an encoder needs when it starts from nothing."""
    usual = {"epochs": 8, "batch_size": 8, "learning_rate": 3e-3, "head_learning_rate": 3e-3, "device": "cpu"}
    encoder = {} if "start_from" in settings else {"encoder": tiny_bert()}
    return NeuralClassifier(**usual | encoder | settings)
