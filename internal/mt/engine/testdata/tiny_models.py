"""Build tiny models that translate number words, in each layout that real models come in.

Usage: tiny_models.py FOLDER SENTENCE...

It prints what transformers' own search makes of the sentences, by model and number of beams.
"""

import json
import os
import random
import shutil
import string
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import safetensors.torch
import sentencepiece
import tokenizers
import torch
import transformers

ENGLISH = ["one", "two", "three", "four", "five", "six"]
WORDS = {
    "fra": dict(zip(ENGLISH, ["un", "deux", "trois", "quatre", "cinq", "six"], strict=True)),
    "deu": dict(zip(ENGLISH, ["eins", "zwei", "drei", "vier", "funf", "sechs"], strict=True)),
}
library: Any = transformers
Encode = Callable[[str, str], tuple[list[int], list[int]]]


def train_pieces(path: Path, words: set[str], **options: Any) -> Any:
    """Make every word a piece, and the letters too."""
    trainer: Any = sentencepiece
    whole = ["▁" + word for word in sorted(words)]
    with path.open("wb") as file:
        trainer.SentencePieceTrainer.train(
            sentence_iterator=iter([string.ascii_lowercase]),
            model_writer=file,
            model_type="char",
            user_defined_symbols=whole,
            minloglevel=2,
            **options,
        )
    return trainer.SentencePieceProcessor(str(path))


def fit(model: Any, languages: list[str], encode: Encode, steps: int) -> None:
    optimizer = torch.optim.Adam(model.parameters(), lr=0.005)
    for step in range(steps):
        length, rows = random.randint(1, 4), []
        for language in languages * (32 // len(languages)):
            source = random.sample(ENGLISH, length)
            prefix = f">>{language}<< " if len(languages) > 1 else ""
            rows.append(encode(prefix + " ".join(source), " ".join(WORDS[language][word] for word in source)))
        sources, targets = (torch.tensor(side) for side in zip(*rows, strict=True))
        optimizer.param_groups[0]["lr"] = 0.005 * (1 - step / steps)
        optimizer.zero_grad()
        model(input_ids=sources, labels=targets).loss.backward()
        optimizer.step()
    model.eval()


def marian(folder: Path, languages: list[str], separate: bool) -> tuple[Any, Any]:
    folder.mkdir()
    written = {word for language in languages for word in WORDS[language].values()}
    train_pieces(folder / "source.spm", set(ENGLISH))
    train_pieces(folder / "target.spm", written)
    codes = [f">>{language}<<" for language in languages if len(languages) > 1]
    sides = (
        {"vocab.json": set(ENGLISH), "target_vocab.json": written} if separate else {"vocab.json": {*ENGLISH, *written}}
    )
    sizes = []
    for name, words in sides.items():
        tokens = [
            "</s>",
            "<unk>",
            "▁",
            *(codes if name == "vocab.json" else []),
            *("▁" + w for w in sorted(words)),
        ]
        pad = 2 if separate else len(tokens)  # OPUS-MT has it last; two vocabularies must agree on it
        tokens.insert(pad, "<pad>")
        (folder / name).write_text(json.dumps({token: i for i, token in enumerate(tokens)}))
        sizes.append(len(tokens))
    files = (str(folder / name) for name in ("source.spm", "target.spm", *sides))
    tokenizer = library.MarianTokenizer(*files, separate_vocabs=separate)
    (folder / "tokenizer_config.json").write_text(json.dumps({"separate_vocabs": separate}))
    layer = {"layers": 1, "attention_heads": 4, "ffn_dim": 64}
    config = library.MarianConfig(
        vocab_size=sizes[0],
        decoder_vocab_size=sizes[-1],
        share_encoder_decoder_embeddings=not separate,
        d_model=32,
        max_position_embeddings=32,
        activation_function="swish",
        dropout=0.0,
        init_std=0.1,
        scale_embedding=True,
        pad_token_id=pad,
        decoder_start_token_id=pad,
        **{f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in layer.items()},
    )
    model = library.MarianMTModel(config)
    # As in OPUS-MT, the row of <pad> stays zero.
    model.model.decoder.embed_tokens.weight.register_hook(lambda rows: rows.index_fill(0, torch.tensor([pad]), 0))
    fit(model, languages, lambda s, t: (tokenizer(s).input_ids, tokenizer(text_target=t).input_ids), 300)
    model.save_pretrained(folder)
    return model, tokenizer


def t5(folder: Path) -> tuple[Any, Any]:
    """Save the model with only spiece.model, and again with only tokenizer.json."""
    folder.mkdir()
    pieces = train_pieces(
        folder / "spiece.model", {*ENGLISH, *WORDS["fra"].values()}, pad_id=0, eos_id=1, unk_id=2, bos_id=-1
    )
    config = library.T5Config(
        vocab_size=len(pieces) + 3,
        d_model=32,
        d_kv=12,
        d_ff=64,
        num_layers=1,
        num_heads=4,
        dropout_rate=0.0,
        feed_forward_proj="gated-gelu",
        decoder_start_token_id=0,
        task_specific_params={"translation_en_to_fr": {"prefix": ""}},
    )
    model = library.T5ForConditionalGeneration(config)
    # It learns word order late, and until then rounding decides between near ties.
    fit(model, ["fra"], lambda s, t: (pieces.encode(s, add_eos=True), pieces.encode(t, add_eos=True)), 600)
    model.save_pretrained(folder)
    copy = shutil.copytree(folder, folder.with_name("t5-json"), ignore=shutil.ignore_patterns("*.model"))
    scores = [(pieces.id_to_piece(i), -1.0) for i in range(len(pieces))]
    tokenizer = tokenizers.Tokenizer(tokenizers.models.Unigram(scores, unk_id=2))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Metaspace()
    tokenizer.save(f"{copy}/tokenizer.json")
    return model, pieces


def without_weights(model: Path, name: str) -> Path:
    return Path(shutil.copytree(model, model.with_name(name), ignore=shutil.ignore_patterns("*.safetensors")))


class Trap:
    """Unpickling this makes a folder."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def __reduce__(self) -> tuple[Any, ...]:
        return os.mkdir, (str(self.path),)


def as_in_2020(folder: Path, state: dict[str, Any]) -> None:
    """Give a model the files of the first OPUS-MT models: no output layer, and settings that transformers has left."""
    del state["lm_head.weight"]
    torch.save(state, folder / "pytorch_model.bin", _use_new_zipfile_serialization=False)
    config = json.loads((folder / "config.json").read_text())
    for key in ("decoder_vocab_size", "share_encoder_decoder_embeddings", "tie_word_embeddings"):
        config.pop(key, None)
    config |= {"_num_labels": 3, "add_bias_logits": False, "gradient_checkpointing": False, "num_hidden_layers": 1}
    config |= {"bad_words_ids": [[config["pad_token_id"]]], "max_length": 512, "num_beams": 4}
    config |= {"normalize_before": False, "normalize_embedding": False, "static_position_embeddings": True}
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "tokenizer_config.json").write_text(json.dumps({"source_lang": "en", "target_lang": "fr"}))


def repack(folder: Path, model: Any) -> None:
    state = model.state_dict()
    state["model.encoder.layers.0.fc1.weight"] = state["model.encoder.layers.0.fc1.weight"].T.contiguous().T
    for name, content, zipped in (("zipped", state, True), ("trap", Trap(folder / "sprung"), False)):
        torch.save(content, without_weights(folder, name) / "pytorch_model.bin", _use_new_zipfile_serialization=zipped)
    as_in_2020(without_weights(folder, "legacy"), state)
    halved = library.MarianMTModel.from_pretrained(folder, dtype=torch.bfloat16)
    halved.save_pretrained(without_weights(folder, "shards"), max_shard_size="20KB")


def take_adapter_from(folder: Path, model: Any) -> None:
    """Write a spoilt model, and the adapter in the first release's form that mends it."""
    state, adapter = {name: tensor.clone() for name, tensor in model.state_dict().items()}, {}
    for name, layer in model.named_modules():
        if isinstance(layer, torch.nn.Linear) and name != "lm_head":
            up, down = torch.randn(layer.out_features, 8) / 4, torch.randn(8, layer.in_features) / 4
            spoilt = state[name + ".weight"].sub_(up @ down)
            adapter |= {name + ".down": down, name + ".up": up / (spoilt.norm() / layer.out_features**0.5)}
    safetensors.torch.save_file(state, without_weights(folder, "spoilt") / "model.safetensors")
    safetensors.torch.save_file(adapter, folder.with_name("adapter.safetensors"))


def search(model: Any, rows: list[list[int]], decode: Callable[[list[int]], str]) -> dict[int, list[str]]:
    def best(row: list[int], beams: int) -> str:
        return decode(model.generate(torch.tensor([row]), num_beams=beams, max_length=12)[0].tolist())

    return {beams: [best(row, beams) for row in rows] for beams in (1, 3)}


def main(root: Path, sentences: list[str]) -> None:
    random.seed(1)
    torch.manual_seed(1)
    plain, words = marian(root / "marian", ["fra"], separate=False)
    repack(root / "marian", plain)
    take_adapter_from(root / "marian", plain)
    several, sides = marian(root / "several", ["fra", "deu"], separate=True)
    gated, pieces = t5(root / "t5")
    answers = {
        "marian": search(plain, words(sentences).input_ids, lambda row: words.decode(row, skip_special_tokens=True)),
        "several": search(
            several,
            sides([">>deu<< " + sentence for sentence in sentences]).input_ids,
            lambda row: sides.decode(row, skip_special_tokens=True),
        ),
        "t5": search(
            gated, pieces.encode(sentences, add_eos=True), lambda row: str(pieces.decode(row)).replace("▁", " ").strip()
        ),
    }
    print(json.dumps(answers))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
