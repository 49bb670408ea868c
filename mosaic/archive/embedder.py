"""A small sentence model on ONNX Runtime, as the `embed` function of an archive."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from mosaic.errors import ConfigError
from mosaic.extras import needs

MODEL = "Xenova/all-MiniLM-L6-v2"  # English; Apache-2.0
WEIGHTS = "onnx/model_quantized.onnx"
MAX_TOKENS = 128


class Embedder:
    """Reads `tokenizer.json` and the weights from a folder, and averages a text's token vectors."""

    def __init__(self, folder: str | os.PathLike[str], weights: str = WEIGHTS) -> None:
        with needs("meaning"):
            import onnxruntime
            from tokenizers import Tokenizer, Truncation

        root, options = Path(folder).expanduser(), onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the other cores are the host's, and a fork stays safe
        try:
            self._tokenizer = Tokenizer.from_file(root / "tokenizer.json").compile()
            self._session = onnxruntime.InferenceSession(
                root / weights, options, providers=["CPUExecutionProvider"]
            )
        except Exception as error:  # neither library has a base error
            raise ConfigError(
                f"{root} has no usable tokenizer.json and {weights} ({error}): "
                "name a model's folder, or use Embedder.download()"
            ) from error
        self._truncation = Truncation(MAX_TOKENS)

    @classmethod
    def download(cls, model: str = MODEL, weights: str = WEIGHTS) -> Self:
        """A model of the Hugging Face Hub, which keeps it in its cache on this machine."""
        with needs("meaning"):
            from huggingface_hub import hf_hub_download
        try:
            hf_hub_download(model, weights)
            return cls(Path(hf_hub_download(model, "tokenizer.json")).parent, weights)
        except (OSError, ValueError) as error:
            raise ConfigError(f"{weights} of {model} cannot be downloaded: {error}") from error

    def __call__(self, texts: Sequence[str]) -> list[Any]:
        """One text at a time: padding costs more than a batch saves, and shifts the vectors."""
        return [self._vector(text) for text in texts]

    def _vector(self, text: str) -> Any:
        ids = self._tokenizer.encode(text, padding=None, truncation=self._truncation).ids
        inputs = {
            "input_ids": ids,
            "attention_mask": [1] * len(ids),
            "token_type_ids": [0] * len(ids),
        }
        given = {one.name: [inputs[one.name]] for one in self._session.get_inputs()}
        return self._session.run(None, given)[0][0].mean(axis=0)
