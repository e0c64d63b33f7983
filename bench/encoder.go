package main

import (
	"cmp"
	"os"
)

// encoding times all of `isogloss export`, with Python's start and the model's conversion, against the peer's encoding alone.
func encoding(b *bench) error {
	const work, spec, model = "DistilBERT on DSL-ML, PyTorch", "bench/specs/encoder.yaml", "distilbert/distilbert-base-uncased"
	if err := cmp.Or(os.Setenv("ISOGLOSS_PYTHON", b.python), os.RemoveAll(b.path("cache"))); err != nil {
		return err
	}
	ours, err := b.measure(1, b.program, "export", spec, "--set", "experiments.scores.features=[bert]", "--out", b.path("export"))
	if err != nil {
		return err
	}
	peer, err := b.peer("encoder.py", model, b.path("export/documents.csv"), b.path("export/features/bert.csv"))
	if err != nil {
		return err
	}
	b.ratio(work, cpuTime, ours.cpu, peer.Seconds, 1/0.55)
	b.ratio(work, peakMemory, ours.peak, peer.peak, 0)
	if b.peers {
		b.atLeast(work, "least cosine of a text's two vectors", peer.Values["least"], 0.99)
		b.atLeast(work, "mean cosine", peer.Values["mean"], 0.99)
	}
	study, err := b.runSpec(1, spec)
	if err != nil {
		return err
	}
	b.limits.Add(work, "CPU seconds of the study, once encoded", figure(study.cpu), nil, nil)
	scores, err := cellScores(b.path("out"), "scores")
	b.atLeast(work, "macro F1", scores["bert EN-GB+EN-US"], 0.86)
	b.limits.Add(work, "macro F1 of character n-grams", figure(scores["chars EN-GB+EN-US"]), nil, nil)
	return err
}
