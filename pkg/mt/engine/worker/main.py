"""isogloss's translation engine. It answers each JSON line on standard input with one on standard output."""

import hashlib
import json
import os
import queue
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TextIO

PROTOCOL = 1
PROGRESS_SECONDS = 60
Message = dict[str, Any]


def send(out: TextIO, message: Message) -> None:
    print(json.dumps(message), file=out, flush=True)


def listen(requests: "queue.Queue[bytes]") -> None:
    """Pass requests on. The end of input means that isogloss is gone, so stop even in mid-round."""
    for line in open(os.dup(0), "rb"):  # noqa: SIM115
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
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


def answer(request: Message, report: Callable[[str], None]) -> Message:
    try:
        import decoding
        import models
        import training
    except ImportError as error:
        remedy = "install torch, transformers and sentencepiece there, or unset ISOGLOSS_PYTHON to have them installed"
        return {"error": f"{sys.executable} cannot run the translation worker ({error}): {remedy}"}
    try:
        model = models.Model(**request["model"])
        if request["op"] == "translate":
            return decoding.translate(model, request)
        if request["op"] == "fine-tune":
            return training.fine_tune(model, request, report)
        models.prefix(model)
        return {
            "protocol": PROTOCOL,
            "engine": f"isogloss worker {source_digest()}, {models.libraries()}",
            "hardware": models.hardware(),
            "revision": models.revision(model),
        }
    except models.Refusal as refusal:
        return {"error": str(refusal)}


def main() -> None:
    # Whatever the libraries print goes to standard error, and cannot pass for an answer.
    out = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")  # lets a GPU repeat its sums
    requests: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=listen, args=(requests,), daemon=True).start()
    while True:
        send(out, answer(json.loads(requests.get()), reporter(out)))


if __name__ == "__main__":
    main()
