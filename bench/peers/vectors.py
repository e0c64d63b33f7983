"""Train word vectors with gensim, and print the cosines of the words that occur a thousand times."""

import itertools
import json
import sys
import time

from gensim.models import Word2Vec

path, model, epochs = sys.argv[1:]
start = time.process_time()
# Reading from a file is gensim's faster path.
vectors = Word2Vec(corpus_file=path, sg=model == "skip-gram", epochs=int(epochs), workers=1).wv
seconds = time.process_time() - start

words = sorted(word for word in vectors.index_to_key if vectors.get_vecattr(word, "count") >= 1000)
cosines = {f"{a} {b}": float(vectors.similarity(a, b)) for a, b in itertools.combinations(words, 2)}
json.dump({"seconds": seconds, "values": cosines}, sys.stdout)
