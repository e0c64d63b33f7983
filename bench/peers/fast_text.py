"""Ten folds of fastText, with the ten dimensions and five epochs of Joulin et al. (2017).

The last argument is the CPU time to beat. There is no answer once it is clear that it will not be beaten,
or if fastText is not installed: it has to be compiled, so it is not among the requirements.
"""

import json
import re
import sys
import tempfile
import time

import numpy as np
import reading
from sklearn.metrics import f1_score

try:
    import fasttext
except ImportError:
    sys.exit()

texts, labels, groups = reading.documents()
texts, predicted = [" ".join(re.findall(r"\w+", text.lower())) for text in texts], np.empty_like(labels)
longest = int(sys.argv[3])
ngrams = {"minn": 1, "maxn": longest} if sys.argv[2] == "chars" else {"wordNgrams": longest}
start = time.process_time()
for done, (train, test) in enumerate(reading.folds(labels, groups), 1):
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.writelines(f"__label__{labels[i]} {texts[i]}\n" for i in np.random.default_rng(1).permutation(train))
        file.flush()
        # Each thread fills a tenth of the starting weights, so fewer leave some to chance. CPU time counts them all.
        model = fasttext.train_supervised(file.name, dim=10, epoch=5, lr=0.5, thread=10, verbose=0, **ngrams)
    predicted[test] = [int(best[0].removeprefix("__label__")) for best in model.predict([texts[i] for i in test])[0]]
    if start + (time.process_time() - start) * 10 / done > 1.2 * float(sys.argv[5]):
        sys.exit()
json.dump({"values": {"f1": f1_score(labels, predicted, average="macro")}}, sys.stdout)
