"""Text to tokens and back, for each side of a model."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import tokenizers

import models

SPACE = "▁"
SPECIAL = re.compile(r"</?s>|<unk>|<pad>|▁?<extra_id_\d+>|>>[\w-]+<<")
BYTES = re.compile(r"(?:<0x[0-9A-F]{2}>)+")  # how mT5 spells a character that it has no token for
Cutter = Callable[[str], list[str]]


class Side:
    """The tokens that a model reads, or those that it writes."""

    def __init__(self, cut: Cutter, ids: dict[str, int]) -> None:
        self.cut, self.ids = cut, dict(ids)
        self.texts = {number: "" if SPECIAL.fullmatch(token) else token for token, number in ids.items()}
        self.end, self.unknown = ids["</s>"], ids["<unk>"]

    def extend(self, characters: Iterable[str], first: int) -> None:
        for number, character in enumerate(characters, first):
            self.ids[character], self.texts[number] = number, character

    def tokens(self, text: str) -> list[str]:
        """Cut a text, and spell out the pieces that are no token. Text that looks like a special token is text."""
        return [token for piece in self.cut(text) for token in ([piece] if self.spells(piece) else piece)]

    def spells(self, piece: str) -> bool:
        return piece in self.ids and bool(self.texts[self.ids[piece]])

    def lacks(self, text: str) -> set[str]:
        return {token for token in self.tokens(text) if token not in self.ids} - {SPACE}

    def encode(self, text: str) -> list[int]:
        tokens = (token for token in self.tokens(text) if token != SPACE or SPACE in self.ids)
        return [self.ids.get(token, self.unknown) for token in tokens] + [self.end]

    def decode(self, row: list[int]) -> str:
        text = re.sub(f"{SPACE}+", " ", "".join(self.texts.get(number, "") for number in row))
        return BYTES.sub(lambda run: bytes.fromhex(re.sub("<0x|>", "", run[0])).decode(errors="replace"), text).strip()


class Vocabulary:
    def __init__(self, model: models.Model) -> None:
        config = model.config()
        self.source, self.target = marian(model) if models.is_marian(config) else t5(model)
        self.limit = min(512, int(config.get("max_position_embeddings", 512)))  # tokens read or written at once
        code, self.prefix = re.findall(r"(?s)^(>>[\w-]+<<)?(.*)", models.prefix(model))[0]
        self.code = [self.source.ids.get(code, self.source.unknown)] if code else []

    def encode(self, text: str) -> list[int]:
        """Return what the model reads for a source sentence."""
        return self.code + self.source.encode(self.prefix + text)


def sentence_piece(path: Path) -> tuple[Cutter, dict[str, int]]:
    import sentencepiece  # here, since an encoder does without it

    library: Any = sentencepiece
    processor = library.SentencePieceProcessor(model_proto=path.read_bytes())
    pieces = processor.id_to_piece(list(range(len(processor))))
    return lambda text: processor.encode(text, out_type=str), {piece: i for i, piece in enumerate(pieces)}


def marian(model: models.Model) -> tuple[Side, Side]:
    bare = Path(model.name).is_dir() and not Path(model.name, "tokenizer_config.json").exists()
    separate = not bare and model.json("tokenizer_config.json").get("separate_vocabs")
    source, target = (sentence_piece(model.file(name))[0] for name in ("source.spm", "target.spm"))
    ids = model.json("vocab.json")
    return Side(source, ids), Side(target, model.json("target_vocab.json") if separate else ids)


def t5(model: models.Model) -> tuple[Side, Side]:
    path = model.file("spiece.model", "tokenizer.json")
    if path.suffix == ".model":
        cut, ids = sentence_piece(path)
        return Side(cut, ids), Side(cut, ids)
    tokenizer = tokenizers.Tokenizer.from_file(str(path))
    tokenizer.no_truncation()
    tokenizer.no_padding()

    def pieces(text: str) -> list[str]:
        return list(tokenizer.encode(text, add_special_tokens=False).tokens)

    return Side(pieces, tokenizer.get_vocab()), Side(pieces, tokenizer.get_vocab())
