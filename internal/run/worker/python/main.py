"""isogloss's worker. It answers each JSON line on standard input with one on standard output."""

import hashlib
import json
import os
import queue
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO, TextIO

import models

PROTOCOL = 1
PROGRESS_SECONDS = 60
Message = dict[str, Any]


def send(out: TextIO, message: Message) -> None:
    print(json.dumps(message), file=out, flush=True)


def listen(source: BinaryIO, requests: "queue.Queue[bytes]") -> None:
    """Pass requests on. The end of input means that isogloss is gone, so stop even in mid-round."""
    for line in source:
        requests.put(line)
    os._exit(0)


def reporter(out: TextIO) -> Callable[[str], None]:
    last = time.monotonic()

    def report(text: str) -> None:
        nonlocal last
        if time.monotonic() - last > PROGRESS_SECONDS:
            last = time.monotonic()
            send(out, {"progress": text})

    return report


def source_digest() -> str:
    sources = sorted(path for path in Path(__file__).parent.iterdir() if path.suffix in (".py", ".txt"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


def describe(model: models.Model) -> Message:
    import machine

    models.prefix(model)
    return {
        "protocol": PROTOCOL,
        "engine": f"isogloss worker {source_digest()}, {machine.libraries()}",
        "hardware": machine.hardware(),
        "revision": models.revision(model),
        "targets": models.targets(model),
    }


def answer(request: Message, report: Callable[[str], None]) -> Message:
    """Import only what the request needs: translating does without PyTorch."""
    model = models.Model(**request["model"])
    try:
        import decoding

        if request["op"] == "translate":
            return decoding.translate(model, request)
        if request["op"] == "fine-tune":
            import training

            decoding.load.cache_clear()
            return training.fine_tune(model, request, report)
        return describe(model)
    except ImportError as error:
        return {"missing": f"{sys.executable} lacks a package ({error})"}
    except models.Refusal as refusal:
        return {"error": str(refusal)}


def main() -> None:
    # Whatever the libraries print goes to standard error, and cannot pass for an answer.
    out = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    # On Windows, importing numpy looks at standard input, and hangs while a thread waits to read it.
    source = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")  # lets a GPU repeat its sums
    os.environ.setdefault("KMP_DUPLICATE_LIB_OK", "TRUE")  # CTranslate2 and PyTorch may each bring OpenMP
    requests: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=listen, args=(source, requests), daemon=True).start()
    while True:
        send(out, answer(json.loads(requests.get()), reporter(out)))


if __name__ == "__main__":
    main()
