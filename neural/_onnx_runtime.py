"""An exported network, which needs no torch."""

import os
from collections.abc import Sequence

from cca_toolkit._evaluation.metrics import Floats
from cca_toolkit.neural._batches import Batch


class OnnxRuntime:
    # int8 scales are taken from the input, so batch mates and padding would move a score.
    batch_size = 1

    def __init__(self, weights: bytes) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        # As torch and LightGBM do. Without it, workers that share a machine would each take all its cores.
        threads = os.environ.get("OMP_NUM_THREADS", "")
        options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
        self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]

    def __call__(self, batch: Batch) -> Sequence[Floats]:
        logits: Sequence[Floats] = self._session.run(None, {name: getattr(batch, name) for name in self._inputs})
        return logits
