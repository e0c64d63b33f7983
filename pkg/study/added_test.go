package study_test

import (
	"bytes"
	"context"
	"os"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/configs"
	"github.com/isogloss/isogloss/experiments"
	"github.com/isogloss/isogloss/experiments/studytest"
	"github.com/isogloss/isogloss/pkg/cli"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/study"
	"github.com/isogloss/isogloss/pkg/table"
)

func TestAKindOfSeveralTables(t *testing.T) {
	type options struct {
		P float64 `yaml:"p"`
	}
	run := func(_ context.Context, o options, _ study.Data) (out results.Output, err error) {
		rates, tests := table.New("word", "rate", "low", "high"), table.New("word", "p")
		rates.Add("wee", 5, 4, 6)
		tests.Add("wee", o.P)
		out.AddEstimates("rates.csv", rates, results.Columns{Keys: []string{"word"}, Value: "rate", Interval: results.LowHigh})
		out.AddEstimates("differences.csv", tests, results.Columns{Keys: []string{"word"}, P: "p"})
		return out, nil
	}
	program := experiments.Program(configs.Files)
	program.Kinds = append(program.Kinds, study.NewKind("two", options{0.5}, run))
	studytest.Folder(t, map[string]string{"spec.yaml": `explorer: false
corpora: {main: {synthetic: {speakers: 2, texts: 1}, language: en}}
experiments: {e: {kind: two}}
claims: {text: often, of: {experiment: e}, above: 1}`})
	var said bytes.Buffer
	for _, args := range []string{"run spec.yaml --out a", "run spec.yaml --out b --set experiments.e.p=0.001"} {
		cli.Execute(t.Context(), program, strings.Fields(args), &said, &said)
	}
	if claims, _ := os.ReadFile("a/claims.csv"); !bytes.Contains(claims, []byte(",holds,")) {
		t.Errorf("the claim is not about the first table:\n%s%s", claims, &said)
	}
	if status, out, log := studytest.Command(t, "diff", "a", "b"); status != 1 {
		t.Errorf("diff misses a change in a table of p-values:\n%s%s", out, log)
	}
}
