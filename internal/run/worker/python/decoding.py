"""Translation, in batches of like length."""

import functools
import unicodedata
from dataclasses import dataclass
from typing import Any

import adapter
import conversion
import models
import network
import vocabulary

BATCH_TOKENS = 2000  # source tokens in a batch, padding and beams included
Rows = list[list[int]]


@dataclass(frozen=True)
class Loaded:
    translator: Any
    words: vocabulary.Vocabulary
    unwritable: list[int]  # tokens that would vanish from the text; the next best one serves the reader better


@functools.lru_cache(maxsize=1)
def load(model: models.Model) -> Loaded:
    load.cache_clear()  # frees the last model first
    with models.loading(model):
        base = network.load(model)
        adapter.merge(base, adapter.read(model.adapted))
        target = base.words.target
        return Loaded(conversion.translator(base), base.words, [target.ids.get("<pad>", base.start), target.unknown])


def pieces(words: vocabulary.Vocabulary, text: str) -> Rows:
    """Encode a text, halving it until each piece leaves the model room for a longer translation."""
    row = words.encode(text)
    if len(row) <= words.limit // 2 or len(text) < 2:
        return [row]
    middle = len(text) // 2
    for mark in (". ", "; ", ": ", ", ", " "):
        cuts = [i + len(mark) for i in range(middle // 2, middle + middle // 2) if text.startswith(mark, i)]
        if cuts:
            middle = min(cuts, key=lambda cut: abs(2 * cut - len(text)))
            break
    return pieces(words, text[:middle].rstrip()) + pieces(words, text[middle:])


def loops(tokens: list[int]) -> bool:
    """Tell whether the tokens end in the same phrase three times over."""
    lengths = (n for n in range(1, len(tokens) // 3 + 1) if tokens[-1] == tokens[-1 - n])
    return any(tokens[-3 * n :] == tokens[-n:] * 3 for n in lengths)


def search(loaded: Loaded, rows: Rows, beams: int, repeats: bool) -> Rows:
    """Translate a batch. One that is too long or, unlike its source, starts to loop is left without its end."""
    rooms = [min(loaded.words.limit - 1, 3 * len(row) + 16) for row in rows]
    written: Rows = [[] for _ in rows]

    def stops(step: Any) -> bool:
        source, output = rows[step.batch_id], written[step.batch_id]
        output.append(step.token_id)
        stuck = repeats and loops(output) and not any(loops(source[:end]) for end in range(len(source) + 1))
        return stuck or len(output) >= rooms[step.batch_id]

    results = loaded.translator.translate_batch(
        [[str(token) for token in row] for row in rows],
        beam_size=beams,
        max_decoding_length=max(rooms),
        suppress_sequences=[[str(token)] for token in loaded.unwritable],
        no_repeat_ngram_size=0 if repeats else 3,
        return_end_token=True,
        callback=stops if beams == 1 else None,
    )
    return [[int(token) for token in result.hypotheses[0][:room]] for result, room in zip(results, rooms, strict=True)]


def translate_rows(loaded: Loaded, rows: Rows, beams: int, repeats: bool = True) -> Rows:
    """Translate every row, and those that did not end once more, with no phrase allowed twice."""
    outputs: Rows = [[] for _ in rows]
    for batch in conversion.batches(rows, BATCH_TOKENS // beams):
        for i, output in zip(batch, search(loaded, [rows[i] for i in batch], beams, repeats), strict=True):
            outputs[i] = output
    endless = [i for i, output in enumerate(outputs) if loaded.words.target.end not in output]
    if repeats and endless:
        for i, output in zip(endless, translate_rows(loaded, [rows[i] for i in endless], beams, False), strict=True):
            outputs[i] = output
    return outputs


def unknown(side: vocabulary.Side, text: str) -> str:
    """Return the characters of a text that the model cannot read, as the text spells them.

    Among them are those that its tokenizer would turn into others: 10² would become 102.
    """
    found = {c for c in text if unicodedata.category(c) in ("No", "So") and not unicodedata.is_normalized("NFKC", c)}
    if lacking := side.lacks(text):
        found |= {c for c in set(text) if c in lacking or unicodedata.combining(c) or side.lacks(c) & lacking}
    return "".join(sorted(found))


def assemble(target: vocabulary.Side, outputs: Rows) -> dict[str, Any]:
    """Join the pieces of one text, and note all that may have been lost."""
    notes = {"split": len(outputs) > 1, "unfinished": any(target.end not in output for output in outputs)}
    text = " ".join(target.decode(output) for output in outputs).strip()
    return {"text": text, "notes": [note for note, applies in notes.items() if applies]}


def translate(model: models.Model, request: dict[str, Any]) -> dict[str, Any]:
    loaded = load(model)
    unread = [unknown(loaded.words.source, text) for text in request["texts"]]
    texts = [[] if lacks else pieces(loaded.words, text) for text, lacks in zip(request["texts"], unread, strict=True)]
    outputs = iter(translate_rows(loaded, [row for text in texts for row in text], request["beams"]))
    translations = [
        {"unknown": lacks} if lacks else assemble(loaded.words.target, [next(outputs) for _ in text])
        for text, lacks in zip(texts, unread, strict=True)
    ]
    return {"translations": translations}
