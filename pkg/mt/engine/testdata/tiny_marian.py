"""Build a tiny Marian model that translates number words, and print what transformers' own search makes of inputs.

Usage: tiny_marian.py FOLDER SENTENCE...
"""

import json
import random
import sys
from pathlib import Path
from typing import Any

import sentencepiece
import torch
import transformers

NUMBERS = {"one": "un", "two": "deux", "three": "trois", "four": "quatre", "five": "cinq", "six": "six"}
library: Any = transformers


def pairs(count: int) -> tuple[list[str], list[str]]:
    rows = [random.sample(list(NUMBERS), random.randint(1, 5)) for _ in range(count)]
    return [" ".join(row) for row in rows], [" ".join(NUMBERS[word] for word in row) for row in rows]


def make_tokenizer(folder: Path) -> Any:
    trainer: Any = sentencepiece
    for side, sentences in zip(("source", "target"), pairs(200), strict=True):
        with (folder / f"{side}.spm").open("wb") as file:
            trainer.SentencePieceTrainer.train(
                sentence_iterator=iter(sentences), model_writer=file, model_type="word", vocab_size=9, minloglevel=2
            )
    words = sorted({"▁" + word for pair in NUMBERS.items() for word in pair})
    (folder / "vocab.json").write_text(json.dumps({w: i for i, w in enumerate(["</s>", "<unk>", *words, "<pad>"])}))
    return library.MarianTokenizer(*(str(folder / name) for name in ("source.spm", "target.spm", "vocab.json")))


def make_model(tokenizer: Any) -> Any:
    sizes = {"layers": 1, "attention_heads": 4, "ffn_dim": 64}
    config = library.MarianConfig(
        vocab_size=len(tokenizer),
        d_model=32,
        max_position_embeddings=32,
        dropout=0.0,
        init_std=0.1,
        scale_embedding=True,
        pad_token_id=tokenizer.pad_token_id,
        decoder_start_token_id=tokenizer.pad_token_id,
        **{f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()},
    )
    model = library.MarianMTModel(config)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.005)
    for _ in range(250):
        sources, targets = pairs(32)
        batch = tokenizer(sources, text_target=targets, padding=True, return_tensors="pt")
        batch["labels"][batch["labels"] == tokenizer.pad_token_id] = -100
        optimizer.zero_grad()
        model(**batch).loss.backward()
        optimizer.step()
    return model.eval()


def main(folder: Path, sentences: list[str]) -> None:
    random.seed(1)
    torch.manual_seed(1)
    tokenizer = make_tokenizer(folder)
    model = make_model(tokenizer)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    for beams in (1, 3):
        rows = [model.generate(**tokenizer(s, return_tensors="pt"), num_beams=beams, max_length=30) for s in sentences]
        print(json.dumps([tokenizer.decode(row[0], skip_special_tokens=True) for row in rows]))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
