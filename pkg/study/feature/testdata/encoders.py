"""Save small random encoders of each family, and print what transformers makes of some texts with them and with a real one."""

import json
import sys
from pathlib import Path

import tokenizers
import torch
import transformers

root, real, texts = Path(sys.argv[1]), sys.argv[2], json.load(sys.stdin)
WINDOW = 24
SHAPE = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "initializer_range": 0.1}
words = sorted({word for text in texts for word in " ".join(text).lower().replace(".", " . ").split()})
vocabulary = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", "[MASK]", *words]
common = SHAPE | {"vocab_size": len(vocabulary), "pad_token_id": 1}
torch.manual_seed(1)
MODELS = {
    "bert": transformers.BertForMaskedLM(transformers.BertConfig(max_position_embeddings=WINDOW, **common)),
    "distilbert": transformers.DistilBertModel(transformers.DistilBertConfig(max_position_embeddings=WINDOW, **common)),
    "roberta": transformers.RobertaForMaskedLM(transformers.RobertaConfig(max_position_embeddings=WINDOW + 2, **common)),
}


def mean(model: torch.nn.Module, windows: list[list[int]]) -> list[float]:
    with torch.no_grad():
        return torch.cat([model.eval()(torch.tensor([ids])).last_hidden_state[0] for ids in windows]).mean(0).tolist()


def windows(tokenizer: tokenizers.BertWordPieceTokenizer, text: list[str]) -> list[list[int]]:
    """Fill each window with whole sentences, and cut one that fits none."""
    found: list[list[int]] = [[]]
    for sentence in text:
        ids = tokenizer.encode(sentence, add_special_tokens=False).ids
        if found[-1] and len(found[-1]) + len(ids) > WINDOW - 2:
            found.append([])
        found[-1] += ids
        while len(found[-1]) > WINDOW - 2:
            found[-1:] = found[-1][: WINDOW - 2], found[-1][WINDOW - 2 :]
    return [[0, *ids, 2] for ids in found]


means = {}
for name, model in MODELS.items():
    model.save_pretrained(root / name)
    (root / name / "vocab.txt").write_text("\n".join(vocabulary))
    (root / name / "tokenizer_config.json").write_text("{}")
    tokenizer = tokenizers.BertWordPieceTokenizer(str(root / name / "vocab.txt"))
    if name != "bert":
        tokenizer.enable_truncation(8)  # as published tokenizers have it
        tokenizer.save(str(root / name / "tokenizer.json"))
        tokenizer.no_truncation()
    means[name] = [mean(model.base_model, windows(tokenizer, text)) for text in texts]
cutter, model = transformers.AutoTokenizer.from_pretrained(real), transformers.AutoModel.from_pretrained(real)
means[real] = [mean(model, [cutter(" ".join(text))["input_ids"]]) for text in texts]
json.dump(means, sys.stdout)
