"""isogloss's worker. It answers each JSON line on standard input with one on standard output."""

import dataclasses
import hashlib
import importlib.metadata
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
import tagging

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


def signed(description: Message) -> Message:
    """Put this program's own version before its libraries'."""
    sources = sorted(path for path in Path(__file__).parent.iterdir() if path.suffix in (".py", ".txt"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
    return description | {"engine": f"isogloss worker {digest}, {description['engine']}"}


def describe(model: models.Model) -> Message:
    import machine

    models.prefix(model)
    return {
        "protocol": PROTOCOL,
        "engine": machine.libraries(),
        "hardware": machine.hardware(),
        "revision": models.revision(model),
        "targets": models.targets(model),
    }


def describe_encoder(model: models.Model, fetch: bool) -> Message:
    """Fetch the weights now, so that a cluster's nodes need no network."""
    engine = "CTranslate2 " + importlib.metadata.version("ctranslate2")
    if not Path(model.name).is_dir():
        model = dataclasses.replace(model, revision=models.revision(model))
    models.encoder_config(model)
    if fetch:
        model.file(*models.TOKENIZERS)
        model.file(*models.WEIGHTS)
    return {"engine": engine, "revision": model.revision}


def work(model: models.Model, request: Message, report: Callable[[str], None]) -> Message:
    """Import only what the request needs, since only that may be installed."""
    match request["op"]:
        case "describe-encoder":
            return signed(describe_encoder(model, request["fetch"]))
        case "describe-pipeline":
            return signed(tagging.describe(model))
        case "tag":
            return tagging.tag(model, request)
        case "encode":
            import encoding

            return encoding.encode(model, request)
    import decoding

    if request["op"] == "translate":
        return decoding.translate(model, request)
    if request["op"] == "fine-tune":
        import training

        decoding.load.cache_clear()
        return training.fine_tune(model, request, report)
    return signed(describe(model))


def answer(request: Message, report: Callable[[str], None]) -> Message:
    try:
        return work(models.Model(**request["model"]), request, report)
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
