"""A trained network in torch."""

from collections.abc import Sequence

import safetensors.torch
import torch

from cca_toolkit._evaluation.metrics import Floats
from cca_toolkit.neural._batches import Batch
from cca_toolkit.neural._devices import memory_advice, pick_device
from cca_toolkit.neural._encoders import blank_encoder
from cca_toolkit.neural._network import Network
from cca_toolkit.neural._stored import Blueprint

_GPU_BATCH = 64


class TorchRuntime:
    def __init__(self, network: Network, device: torch.device) -> None:
        self.device = device
        with memory_advice(device):
            self.network = network.to(device)
        # Batches gain little on a CPU, and without them a score is the same to the last bit in any company.
        self.batch_size = 1 if device.type == "cpu" else _GPU_BATCH

    @classmethod
    def of_weights(cls, weights: bytes, blueprint: Blueprint, device: str) -> "TorchRuntime":
        with torch.random.fork_rng(devices=[]):
            network = network_of(blank_encoder(blueprint.encoder), blueprint)
        network.load_state_dict(safetensors.torch.load(weights))
        return cls(network, pick_device(device))

    def __call__(self, batch: Batch) -> Sequence[Floats]:
        if self.network.training:
            self.network.eval()
        with torch.inference_mode(), memory_advice(self.device):
            logits = self.network(*(torch.from_numpy(each).to(self.device) for each in batch))
            return [each.cpu().numpy() for each in logits]

    def weights(self) -> bytes:
        return safetensors.torch.save({name: x.cpu().contiguous() for name, x in self.network.state_dict().items()})


def network_of(encoder: torch.nn.Module, blueprint: Blueprint) -> Network:
    labels = [len(head.scheme.names) for head in blueprint.heads]
    size = int(encoder.config.hidden_size)  # type: ignore[arg-type,union-attr]
    return Network(encoder, size, blueprint.variant, labels, tags=blueprint.context_threshold is not None)
