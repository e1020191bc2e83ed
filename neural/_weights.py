"""A model's weights, which are read from its folder only when they are first needed."""

from functools import cached_property
from importlib.util import find_spec
from typing import TYPE_CHECKING

from cca_toolkit._errors import UsageError
from cca_toolkit._models.folder import ModelFolder
from cca_toolkit.neural._onnx_runtime import OnnxRuntime
from cca_toolkit.neural._stored import ONNX_WEIGHTS, TORCH_WEIGHTS, Blueprint

if TYPE_CHECKING:
    from cca_toolkit.neural._torch_runtime import TorchRuntime


def need_torch(purpose: str, otherwise: str = "") -> None:
    if not all(map(find_spec, ("torch", "transformers"))):
        raise UsageError(
            f'{purpose} needs torch and transformers. Install them with: pip install ".[neural]"{otherwise}'
        )


class Weights:
    """Either `trained`, `exported` or a `folder` holds them. All heads of a model share one of these."""

    def __init__(
        self,
        blueprint: Blueprint,
        device: str = "auto",
        *,
        trained: "TorchRuntime | None" = None,
        exported: bytes | None = None,
        folder: ModelFolder | None = None,
    ) -> None:
        self.blueprint, self.device = blueprint, device
        self._trained, self._exported, self._folder = trained, exported, folder
        self.is_int8 = exported is not None or (folder is not None and ONNX_WEIGHTS in folder.manifest.files)
        self.file_name = ONNX_WEIGHTS if self.is_int8 else TORCH_WEIGHTS

    def content(self) -> bytes:
        if self._folder is not None:
            return self._folder.read(self.file_name)
        return self._trained.weights() if self._trained is not None else self._exported or b""

    @cached_property
    def runtime(self) -> "TorchRuntime | OnnxRuntime":
        return OnnxRuntime(self.content()) if self.is_int8 else self._trained or self.in_torch(self.device)

    def in_torch(self, device: str) -> "TorchRuntime":
        """A copy of its own, which the caller may train or export."""
        need_torch("this model", ", or use a copy made by `cca export`, which needs neither.")
        from cca_toolkit.neural._torch_runtime import TorchRuntime

        return TorchRuntime.of_weights(self.content(), self.blueprint, device)
