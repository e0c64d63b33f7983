"""The trainings of usage in gensim: one for each variety, and for each side of three deals. Nothing is compared.

The argument is a table. Of more than two classes, each is set against twice as many texts of the others.
"""

import csv
import random
import re
import sys
import tempfile
from collections import defaultdict

from gensim.models import Word2Vec

csv.field_size_limit(1 << 30)
classes = defaultdict(list)
with open(sys.argv[1], newline="", encoding="utf-8") as table:
    for row in csv.DictReader(table):
        classes[row["label"]].append(" ".join(re.findall(r"\w+", row["text"].lower())))

random.seed(1)
pairs = [list(classes.values())]
if len(classes) > 2:
    others = {label: [text for other in classes if other != label for text in classes[other]] for label in classes}
    pairs = [[texts, random.sample(others[label], 2 * len(texts))] for label, texts in classes.items()]
for first, second in pairs:
    pool = first + second
    for _ in range(4):
        for side in pool[: len(first)], pool[len(first) :]:
            with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
                file.writelines(text + "\n" for text in side)
                file.flush()
                Word2Vec(corpus_file=file.name, sg=1, window=2, min_count=10, workers=1)
        random.shuffle(pool)
