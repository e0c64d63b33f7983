package main

import (
	"fmt"
	"slices"
	"strconv"
)

// counting is the features of a shape.
type counting struct {
	of           string
	longest, top int
}

func (c counting) setting() string {
	return fmt.Sprintf("features.counted={of: %s, ngrams: [1, %d], top: %d}", c.of, c.longest, c.top)
}

// args returns those of a peer that counts the same in a table.
func (c counting) args(table string) []string {
	return []string{table, c.of, strconv.Itoa(c.longest), strconv.Itoa(c.top)}
}

func (c counting) script(name, table string, more ...string) []string {
	return slices.Concat([]string{"bench/peers/" + name}, c.args(table), more)
}

func sets(settings []string) (args []string) {
	for _, setting := range settings {
		args = append(args, "--set", setting)
	}
	return args
}

// experiment runs one of a spec's.
func (b *bench) experiment(spec, name string, settings []string, peers ...rival) job {
	settings = append(slices.Clip(settings), "explorer=false") // no peer builds one
	return job{name: name, peers: peers,
		command: append([]string{"run", b.path(spec), "--only", name, "--out", b.path("out")}, sets(settings)...),
		cell:    append([]string{"-step", "lab-run", b.path(spec), name}, settings...)}
}

// onCorpus returns all that can be done with a corpus, less some jobs that do not depend on its shape.
func onCorpus(c counting, settings []string, without ...string) func(*bench) []job {
	settings = append(settings, c.setting())
	return func(b *bench) []job {
		spec, texts, out := b.path("wide.yaml"), b.path("texts.csv"), b.path("out")
		kind := func(name string, peers ...rival) job { return b.experiment("wide.yaml", name, settings, peers...) }
		scikit := func(kind string) rival {
			return rival{name: "scikit-learn", args: c.script("kinds.py", texts, kind, b.path("disputed.txt"))}
		}
		classify := kind("classify", rival{name: "scikit-learn", args: c.script("folds.py", texts)},
			rival{name: "fastText", args: c.script("fast_text.py", texts), optional: true})
		return slices.DeleteFunc([]job{
			{name: "init", command: []string{"init", texts, "--out", b.path("written.yaml")}},
			kind("describe"), kind("keyness", scikit("keyness")), classify,
			{name: "diff", before: classify.command, command: []string{"diff", out, out}, cell: []string{"-step", "lab-diff", out}},
			{name: "frames", before: classify.command, cell: []string{"-step", "lab-frames", out}},
			{name: "concordance", cell: []string{"-step", "lab-concordance", spec}},
			kind("sweep"),
			{name: "predict", command: append([]string{"predict", spec, b.path("disputed.txt"), "--only", "classify"}, sets(settings)...), peers: []rival{scikit("predict")}},
			kind("attribute", scikit("attribute")), kind("cluster", scikit("cluster")),
			kind("usage", rival{name: "gensim", args: []string{"bench/peers/usage.py", texts}}),
			{name: "tag", command: []string{"tag", b.path("texts.txt"), "--language", "en"}},
		}, func(j job) bool { return slices.Contains(without, j.name) })
	}
}

// onTranslations returns all that can be done with parallel text, but for translating.
func onTranslations(b *bench) []job {
	output, reference := b.path("next.txt"), b.path("reference.txt")
	return []job{
		{name: "score", command: []string{"score", output, "--ref", reference},
			peers: []rival{{name: "sacreBLEU", args: []string{"-m", "sacrebleu", reference, "-i", output, "-m", "bleu", "chrf", "--score-only"}}}},
		{name: "register", command: []string{"register", reference, "--language", "fr", "--format", "csv"}},
		b.experiment("parallel.yaml", "systems", nil), b.experiment("parallel.yaml", "register-sets", nil), b.experiment("parallel.yaml", "ratings", nil),
	}
}
