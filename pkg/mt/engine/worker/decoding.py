"""Translation, in batches of like length."""

from collections.abc import Iterator
from typing import Any

import torch

import models

BATCH_TOKENS = 6000  # source tokens in a batch, padding and beams included
Rows = list[list[int]]


def pieces(loaded: models.Loaded, text: str) -> Rows:
    """Encode a text, halving it until each piece leaves the model room for a longer translation."""
    row = loaded.encode(text)
    if len(row) <= loaded.limit // 2 or len(text) < 2:
        return [row]
    middle = len(text) // 2
    for mark in (". ", "; ", ": ", ", ", " "):
        cuts = [i + len(mark) for i in range(middle // 2, middle + middle // 2) if text.startswith(mark, i)]
        if cuts:
            middle = min(cuts, key=lambda cut: abs(2 * cut - len(text)))
            break
    return pieces(loaded, text[:middle].rstrip()) + pieces(loaded, text[middle:])


def batches(rows: Rows, tokens: int) -> Iterator[list[int]]:
    batch: list[int] = []
    for i in sorted(range(len(rows)), key=lambda i: len(rows[i])):
        if batch and (len(batch) + 1) * len(rows[i]) > tokens:
            yield batch
            batch = []
        batch.append(i)
    if batch:
        yield batch


def room(loaded: models.Loaded, row: list[int]) -> int:
    """Return the length past which a translation is taken to be repeating itself."""
    return min(loaded.limit - 1, 3 * len(row) + 16)


def unwritable(loaded: models.Loaded) -> list[int]:
    """Return the tokens that would vanish from the text; the next best one serves the reader better."""
    return [loaded.tokenizer.pad_token_id, loaded.tokenizer.unk_token_id]


def loops(tokens: list[int]) -> bool:
    """Tell whether the tokens end in the same phrase three times over."""
    lengths = (n for n in range(1, len(tokens) // 3 + 1) if tokens[-1] == tokens[-1 - n])
    return any(tokens[-3 * n :] == tokens[-n:] * 3 for n in lengths)


def choose(scores: torch.Tensor, best: int, source: list[int], output: list[int]) -> int:
    """Take the second best token where the best would start a loop that the source does not have."""
    if loops([*output, best]) and not any(loops(source[:end]) for end in range(len(source) + 1)):
        return int(scores.topk(2).indices[1])
    return best


def greedy(loaded: models.Loaded, rows: Rows) -> Rows:
    """Take the best token at each step. Unlike transformers' generate, drop finished rows from the batch."""
    network, inputs, end = loaded.network, loaded.inputs(rows), loaded.tokenizer.eos_token_id
    states, mask = network.get_encoder()(**inputs).last_hidden_state, inputs["attention_mask"]
    last = torch.full((len(rows),), network.generation_config.decoder_start_token_id, device=models.DEVICE)
    outputs: Rows = [[] for _ in rows]
    live, cache = list(range(len(rows))), None
    done: set[int] = set()
    while len(done) < len(rows):
        step = network(
            encoder_outputs=(states,),
            attention_mask=mask,
            decoder_input_ids=last[:, None],
            cache=cache,
            use_cache=True,
        )
        logits, cache = step.logits[:, -1], step.cache
        logits[:, unwritable(loaded)] = -torch.inf
        for i, scores, best in zip(live, logits, logits.argmax(-1).tolist(), strict=True):
            if i not in done:
                outputs[i].append(choose(scores, best, rows[i], outputs[i]))
                if outputs[i][-1] == end or len(outputs[i]) >= room(loaded, rows[i]):
                    done.add(i)
        last = torch.tensor([outputs[i][-1] for i in live], device=models.DEVICE)
        kept = [place for place, i in enumerate(live) if i not in done]
        if 0 < len(kept) < 0.9 * len(live):  # dropping copies the cache, so wait until it pays
            index = torch.tensor(kept, device=models.DEVICE)
            cache.batch_select_indices(index)
            live, states, mask, last = [live[place] for place in kept], states[index], mask[index], last[index]
    return outputs


def search(loaded: models.Loaded, rows: Rows, beams: int) -> Rows:
    outputs = loaded.network.generate(
        **loaded.inputs(rows),
        num_beams=beams,
        do_sample=False,
        max_length=1 + max(room(loaded, row) for row in rows),
        suppress_tokens=unwritable(loaded),
        forced_eos_token_id=None,
    )
    return [output[1:] for output in outputs.tolist()]


def assemble(loaded: models.Loaded, sources: Rows, outputs: Rows) -> dict[str, Any]:
    """Join the pieces of one text, and note all that may have been lost."""
    tokenizer = loaded.tokenizer
    decoded = tokenizer.batch_decode(outputs, skip_special_tokens=True, clean_up_tokenization_spaces=False)
    text = " ".join(piece.strip() for piece in decoded).strip()
    notes = {
        "split": len(sources) > 1,
        "unfinished": any(tokenizer.eos_token_id not in output for output in outputs),
        "unknown-characters": any(tokenizer.unk_token_id in source for source in sources),
    }
    return {"text": text, "notes": [note for note, applies in notes.items() if applies]}


def translate(model: models.Model, request: dict[str, Any]) -> dict[str, Any]:
    loaded, beams = models.load_merged(model), request["beams"]
    texts = [pieces(loaded, text) for text in request["texts"]]
    rows = [row for text in texts for row in text]
    outputs: dict[int, list[int]] = {}
    with torch.inference_mode():
        for batch in batches(rows, BATCH_TOKENS // beams):
            sources = [rows[i] for i in batch]
            decoded = greedy(loaded, sources) if beams == 1 else search(loaded, sources, beams)
            outputs.update(zip(batch, decoded, strict=True))
    ordered = (outputs[i] for i in range(len(rows)))
    return {"translations": [assemble(loaded, text, [next(ordered) for _ in text]) for text in texts]}
