"""Pretrained encoders, from the hub or a folder, and again from a model folder."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import torch
import transformers
from tokenizers import Tokenizer
from torch import nn

from cca_toolkit._errors import InputError, UsageError
from cca_toolkit.neural._passages import Vocabulary

# The new tokens start from these words, so that they mean something even while the embeddings are frozen.
_NEW_TOKENS = {"CITSEG": " citation reference", "[CITE]": " cited"}
# Fused attention kernels take no dropout on a CPU.
_ATTENTION_DROPOUTS = ("attention_probs_dropout_prob", "attention_dropout")
_LONGEST_PASSAGE = 512
_SHARE_OF_CAPITALS_IF_CASED = 0.05


class Encoder(NamedTuple):
    module: nn.Module
    tokenizer: Tokenizer
    vocabulary: Vocabulary


def pretrained_config(name: str) -> Any:
    """Only a small file is fetched, so this tells at once whether the encoder can be had."""
    with _loading(name):
        config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
    for setting in _ATTENTION_DROPOUTS:
        if hasattr(config, setting):
            setattr(config, setting, 0.0)
    return config


def pretrained_encoder(name: str) -> Encoder:
    config = pretrained_config(name)
    with _loading(name):
        wrapper = _tokenizer(name)
        module = transformers.AutoModel.from_pretrained(
            name, config=config, trust_remote_code=False, dtype=torch.float32
        )
        specials = (wrapper.cls_token_id, wrapper.sep_token_id, wrapper.pad_token_id)
        if None in specials or config.is_encoder_decoder:
            raise ValueError("it is not an encoder in the style of BERT or RoBERTa")
        if len(wrapper) <= len(wrapper.all_special_ids):
            raise ValueError("it has no vocabulary")
        tokenizer = Tokenizer.from_str(wrapper.backend_tokenizer.to_str())
        tokenizer.no_padding()
        citseg, cite = (_add_token(module, tokenizer, token, words) for token, words in _NEW_TOKENS.items())
    cls, sep, pad = specials
    vocabulary = Vocabulary(cls=cls, sep=sep, pad=pad, citseg=citseg, cite=cite)
    return Encoder(_without_pooler(module), tokenizer, vocabulary)


def stored_config(module: nn.Module) -> dict[str, Any]:
    return _plain_settings(json.loads(module.config.to_json_string(use_diff=False)))  # type: ignore[operator,union-attr]


def blank_encoder(settings: dict[str, Any]) -> nn.Module:
    """The inverse of `stored_config`, with weights still to be loaded."""
    try:
        config = transformers.AutoConfig.for_model(**_plain_settings(settings))
        with torch.random.fork_rng(devices=[]):
            return _without_pooler(transformers.AutoModel.from_config(config, trust_remote_code=False))  # type: ignore[no-untyped-call]
    except (ValueError, TypeError) as error:
        kind = settings.get("model_type")
        raise InputError(f"this version of transformers cannot build a {kind} encoder. Upgrade it.") from error


def longest_passage(config: Any) -> int:
    positions = int(getattr(config, "max_position_embeddings", _LONGEST_PASSAGE))
    # RoBERTa and its kin number their positions from 2.
    return min(_LONGEST_PASSAGE, positions if positions == _LONGEST_PASSAGE else positions - 2)


def frozen_parts(module: nn.Module, layers: int) -> list[nn.Module]:
    """The embeddings and the lowest `layers` layers; nothing for 0."""
    if not layers:
        return []
    depth = module.config.num_hidden_layers  # type: ignore[union-attr]
    stack = next((each for each in module.modules() if isinstance(each, nn.ModuleList) and len(each) == depth), None)
    if stack is None or not hasattr(module, "embeddings"):
        raise UsageError("this encoder has no stack of layers to freeze. Leave out --freeze.")
    if layers > len(stack):
        raise UsageError(f"--freeze {layers} is more than the encoder's {len(stack)} layers. Freeze fewer.")
    return [module.get_submodule("embeddings"), *stack[:layers]]


def set_dropout(module: nn.Module, share: float) -> None:
    """Wherever the encoder's configuration has dropout, which leaves out its attention."""
    for part in module.modules():
        if isinstance(part, nn.Dropout) and part.p:
            part.p = share


def _tokenizer(name: str) -> Any:
    """A cased vocabulary that comes without settings, as SciBERT's does, would be fed lower case."""
    wrapper = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    words = wrapper.get_vocab()
    is_cased = sum(map(str.istitle, words)) > _SHARE_OF_CAPITALS_IF_CASED * len(words)
    if getattr(wrapper, "do_lower_case", False) and is_cased:
        return transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False, do_lower_case=False)
    return wrapper


def _add_token(module: Any, tokenizer: Tokenizer, token: str, like: str) -> int:
    is_new = tokenizer.token_to_id(token) is None
    tokenizer.add_special_tokens([token])
    new = tokenizer.token_to_id(token)
    assert new is not None
    if is_new:
        if new >= module.get_input_embeddings().num_embeddings:
            module.resize_token_embeddings(new + 1, mean_resizing=False)
        table = module.get_input_embeddings().weight.data
        table[new] = table[tokenizer.encode(like, add_special_tokens=False).ids].mean(0)
    return new


def _without_pooler(module: nn.Module) -> nn.Module:
    """BERT's own pooler is never used. Where it is a bare layer, as in ALBERT, the encoder cannot do without it."""
    if not isinstance(getattr(module, "pooler", None), nn.Linear | None):
        module.pooler = None  # type: ignore[assignment]
    return module


def _plain_settings(settings: dict[str, Any]) -> dict[str, Any]:
    """Less the settings that hold a path, or that name code to fetch and run."""
    return {
        name: value
        for name, value in settings.items()
        if not name.startswith("_") and not name.endswith("_implementation") and name != "auto_map"
    }


@contextmanager
def _loading(name: str) -> Iterator[None]:
    logs: Any = transformers.utils.logging
    verbosity, had_bars = logs.get_verbosity(), logs.is_progress_bar_enabled()
    logs.set_verbosity_error()
    # A download keeps its progress bars.
    if Path(name).is_dir():
        logs.disable_progress_bar()
    try:
        yield
    except Exception as error:  # The hub client, the file formats and transformers share no error class.
        cause = next(iter(str(error).strip().splitlines()), type(error).__name__).split(". ")[0]
        raise UsageError(
            f"the encoder {name} cannot be loaded ({cause}). Name another hub model or a folder with --encoder."
        ) from error
    finally:
        logs.set_verbosity(verbosity)
        if had_bars:
            logs.enable_progress_bar()
