"""Reading weights from safetensors and from both of PyTorch's formats, without PyTorch.

PyTorch's are pickles, which can name any function to call. Here they can only describe tensors.
"""

import collections
import pickle
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np
import safetensors
from numpy.typing import NDArray

import models

Array = NDArray[Any]
Tensors = dict[str, Array]

TYPES = {"F64": "<f8", "F32": "<f4", "F16": "<f2", "BF16": "<u2", "I64": "<i8"}
STORAGES = {
    "DoubleStorage": "F64",
    "FloatStorage": "F32",
    "HalfStorage": "F16",
    "BFloat16Storage": "BF16",
    "LongStorage": "I64",
}
LEGACY_MAGIC = 0x1950A86A20F9469CFC6C


def read(model: models.Model) -> Tensors:
    """Return a model's tensors in single precision."""
    paths = [model.file(*models.WEIGHTS)]
    if paths[0].suffix == ".json":
        paths = [model.file(name) for name in sorted(set(model.json(paths[0].name)["weight_map"].values()))]
    tensors: Tensors = {}
    for path in paths:
        tensors |= read_safetensors(path) if path.suffix == ".safetensors" else read_pickled(path)
    return tensors


def floats(data: bytes | bytearray, kind: str) -> Array:
    values = np.frombuffer(data, TYPES[kind])
    if kind == "BF16":  # the upper half of a float32
        return (values.astype(np.uint32) << 16).view(np.float32)
    return values.astype(np.float32, copy=False)


def read_safetensors(path: Path) -> Tensors:
    library: Any = safetensors
    views = library.deserialize(path.read_bytes())
    return {name: floats(view["data"], view["dtype"]).reshape(view["shape"]) for name, view in views}


@dataclass(frozen=True)
class View:
    """Where a tensor's values lie in a storage."""

    key: str
    offset: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]

    def of(self, storage: Array) -> Array:
        strides = [4 * stride for stride in self.strides]
        return np.ndarray(self.shape, np.float32, storage, 4 * self.offset, strides)  # numpy checks the bounds


class Unpickler(pickle.Unpickler):
    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file, encoding="utf-8")
        self.kinds: dict[str, str] = {}

    def find_class(self, module: str, name: str) -> Any:
        if module == "torch" and name in STORAGES:
            return STORAGES[name]
        harmless: dict[str, Callable[..., Any]] = {
            "collections.OrderedDict": collections.OrderedDict,
            "torch._utils._rebuild_tensor_v2": lambda *fields: View(*fields[:4]),
            "torch._utils._rebuild_parameter": lambda view, *_: view,
        }
        if found := harmless.get(f"{module}.{name}"):
            return found
        raise pickle.UnpicklingError(f"its checkpoint asks to run {module}.{name}, and only tensors are read")

    def persistent_load(self, storage: Any) -> str:
        _, kind, key = storage[:3]
        self.kinds[key] = kind
        return str(key)


def read_pickled(path: Path) -> Tensors:
    with path.open("rb") as file:
        zipped = file.read(4) == b"PK\x03\x04"
        file.seek(0)
        views, storages = read_zipped(file) if zipped else read_legacy(file)
    return {name: view.of(storages[view.key]) for name, view in views.items()}


def read_zipped(file: IO[bytes]) -> tuple[dict[str, View], Tensors]:
    archive = zipfile.ZipFile(file)
    root = archive.namelist()[0].partition("/")[0]
    index = Unpickler(archive.open(f"{root}/data.pkl"))
    views = index.load()
    return views, {key: floats(archive.read(f"{root}/data/{key}"), kind) for key, kind in index.kinds.items()}


def read_legacy(file: IO[bytes]) -> tuple[dict[str, View], Tensors]:
    """Before torch 1.6: three pickles of header, the tensors' and the keys', then each storage after its length."""
    if Unpickler(file).load() != LEGACY_MAGIC:
        raise pickle.UnpicklingError("its checkpoint is in none of PyTorch's formats")
    for _ in range(2):
        Unpickler(file).load()
    index = Unpickler(file)
    views, storages = index.load(), {}
    for key in Unpickler(file).load():
        kind, count = index.kinds[key], int.from_bytes(file.read(8), "little")
        storages[key] = floats(file.read(count * np.dtype(TYPES[kind]).itemsize), kind)
    return views, storages
