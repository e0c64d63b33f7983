"""Run the tests' tiny encoders in single precision, so that rounding to 8 bits cannot hide a fault."""

from pathlib import Path
from typing import Any

import ctranslate2

library: Any = ctranslate2
rounded = library.Encoder


def encoder(folder: str, device: str, **options: Any) -> Any:
    if Path(folder, "model.bin").stat().st_size < 10_000_000:
        options["compute_type"] = "float32"
    return rounded(folder, device, **options)


library.Encoder = encoder
