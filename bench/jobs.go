package main

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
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

func flags(flag string, values []string) (args []string) {
	for _, value := range values {
		args = append(args, flag, value)
	}
	return args
}

func sets(settings []string) []string { return flags("--set", settings) }

// experiment runs some of a spec's, which commas part. Unless the settings say otherwise it builds no explorer, as no peer does.
func (b *bench) experiment(spec, names string, settings []string, peers ...rival) job {
	settings = append([]string{"explorer=false"}, settings...)
	return job{name: names, peers: peers,
		command: slices.Concat([]string{"run", b.path(spec), "--out", b.path("out")}, flags("--only", strings.Split(names, ",")), sets(settings)),
		cell:    append([]string{"-step", "lab-run", b.path(spec), names}, settings...)}
}

func (j job) named(name string) job {
	j.name = name
	return j
}

// jobs lists the work on the shape at hand.
type jobs func(*bench) []job

func without(all jobs, names ...string) jobs {
	return func(b *bench) []job {
		return slices.DeleteFunc(all(b), func(j job) bool { return slices.Contains(names, j.name) })
	}
}

func only(all jobs, names ...string) jobs {
	return func(b *bench) []job {
		return slices.DeleteFunc(all(b), func(j job) bool { return !slices.Contains(names, j.name) })
	}
}

// onCorpus returns all that can be done with a corpus. Some settings are for every spec, and some for that of the classes.
func onCorpus(c counting, shared []string, ofClasses ...string) jobs {
	shared = append(slices.Clip(shared), c.setting())
	settings := slices.Concat(shared, ofClasses)
	return func(b *bench) []job {
		spec, texts, out, archive := b.path("wide.yaml"), b.path("texts.csv"), b.path("out"), b.path("made/study.zip")
		scikit := func(table, kind string) rival {
			return rival{name: "scikit-learn", args: c.script("kinds.py", b.path(table), kind, b.path("disputed.txt"))}
		}
		kind := func(name string, peers ...rival) job { return b.experiment("wide.yaml", name, settings, peers...) }
		rivalled := func(name string) job { return kind(name, scikit("texts.csv", name)) }
		placed := func(name string) job { return b.experiment("placed.yaml", name, shared, scikit("placed.csv", name)) }
		classify := kind("classify", rival{name: "scikit-learn", args: c.script("folds.py", texts)},
			rival{name: "fastText", args: c.script("fast_text.py", texts), optional: true})
		classified, pack := [][]string{classify.command}, []string{"pack", out, "--out", archive, "--with-texts", "--base", b.path("")}
		return []job{
			{name: "init", command: []string{"init", texts, "--out", b.path("made/spec.yaml")}},
			kind("describe"), rivalled("keyness"), classify,
			b.experiment("wide.yaml", "describe", append(b.halfOfTheSpeakers(), settings...)).named("where"),
			b.experiment("wide.yaml", "classify", append(slices.Clip(settings), "explorer=true")).named("explorer"),
			{name: "diff", before: classified, command: []string{"diff", out, out}, cell: []string{"-step", "lab-diff", out}},
			{name: "frames", before: classified, cell: []string{"-step", "lab-frames", out}},
			{name: "notebook", before: classified, command: []string{"notebook", out, "--out", b.path("made/tree.ipynb")}},
			{name: "pack", before: classified, command: pack},
			{name: "rerun", before: [][]string{classify.command, pack}, cold: true, command: []string{"rerun", archive, "--out", b.path("made/again")}},
			{name: "export", command: append([]string{"export", spec, "--only", "classify", "--out", b.path("made/export")}, sets(settings)...)},
			{name: "concordance", cell: []string{"-step", "lab-concordance", spec}},
			kind("sweep"), kind("classify,halved,compare").named("compare"),
			{name: "predict", command: append([]string{"predict", spec, b.path("disputed.txt"), "--only", "classify"}, sets(settings)...),
				peers: []rival{scikit("texts.csv", "predict")}},
			rivalled("attribute"), rivalled("cluster"), placed("regress"), placed("trend"), placed("locate"), placed("map"),
			kind("usage", rival{name: "gensim", args: []string{"bench/peers/usage.py", texts}}),
			{name: "tag", command: []string{"tag", b.path("texts.txt"), "--language", "en"}},
		}
	}
}

// halfOfTheSpeakers returns the settings that keep the short texts of 500 or 5,000 speakers.
func (b *bench) halfOfTheSpeakers() []string {
	names := make([]string, 500*b.size)
	for i := range names {
		names[i] = speaker(2 * i)
	}
	return []string{"corpora.texts.path=placed.csv", "corpora.texts.where={speaker: [" + strings.Join(names, ",") + "]}"}
}

func onNational(b *bench) []job {
	return []job{{name: "classify and keyness", megabytes: 2500,
		command: []string{"run", b.path("national.yaml"), "--out", b.path("out"), "--set", "explorer=false"}}}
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
