package main

import (
	"strings"

	"github.com/isogloss/isogloss/notebooks/lab"
)

// cell returns a step that does what a notebook's cell would. It is compiled, as lab is in the
// kernel, so that Jupyter's own time and memory are not counted.
func cell(do func(args []string)) step {
	return func(args []string) error {
		do(args)
		return nil
	}
}

// labRun takes a spec, experiments and settings. It also reads every file of data into a frame.
func labRun(args []string) {
	r := lab.Study{Spec: args[0], Only: strings.Split(args[1], ","), Set: args[2:]}.Run()
	for _, row := range r.Contents().Records()[1:] {
		if is, name := row[1], row[2]; is == "data" {
			r.Table(name)
		}
	}
}

func labDiff(args []string) { lab.Open(args[0]).Diff(lab.Open(args[0])).Cells() }

func labFrames(args []string) {
	lab.Open(args[0]).Predictions("classify").Sort("-document").GroupBy("label", "predicted").Aggregate(lab.Count()).Pivot("predicted", "count", "label")
}

func labConcordance(args []string) { lab.OpenCorpus(args[0], "texts").Concordance("of the", 10) }
