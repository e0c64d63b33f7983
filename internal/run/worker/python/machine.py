"""What this machine and this Python offer."""

import contextlib
import ctypes
import functools
import importlib.metadata
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import ctranslate2
import numpy as np


def threads() -> int:
    wanted = os.environ.get("OMP_NUM_THREADS", "")
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return (int(wanted) if wanted.isdigit() else 0) or cores or 1


@functools.cache
def has_gpu() -> bool:
    """CTranslate2 needs cuBLAS 12 for that, and does not look where pip puts it."""
    if not ctranslate2.get_cuda_device_count():
        return False
    name = "cublas64_12.dll" if sys.platform == "win32" else "libcublas.so.12"
    for library in [*Path(sysconfig.get_path("purelib")).glob(f"nvidia/cublas/*/{name}"), name]:
        with contextlib.suppress(OSError):
            ctypes.CDLL(str(library))
            return True
    return False


def hardware() -> str:
    """Name what can change the order of a sum."""
    processor = f"{np.show_config(mode='dicts').get('SIMD Extensions', {}).get('found')} {threads()}"
    if ctranslate2.get_cuda_device_count():
        with contextlib.suppress(OSError):
            query = ["nvidia-smi", "--query-gpu=name", "--format=csv,noheader"]
            return f"{processor} {has_gpu()} {subprocess.run(query, capture_output=True, text=True).stdout}"
    return processor


def libraries() -> str:
    found = []
    for name in ("ctranslate2", "torch", "transformers"):
        with contextlib.suppress(importlib.metadata.PackageNotFoundError):
            found.append(f"{name} {importlib.metadata.version(name)}")
    return ", ".join(found)
