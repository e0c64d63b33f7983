"""Train skip-gram vectors with gensim, with the usage kind's settings, and save them."""

import sys

from gensim.models import Word2Vec

text, out, seed = sys.argv[1:]
model = Word2Vec(corpus_file=text, sg=1, window=2, min_count=10, seed=int(seed), workers=1)
model.wv.save_word2vec_format(out, binary=True)
