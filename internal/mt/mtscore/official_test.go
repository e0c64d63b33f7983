package mtscore

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/stats/seed"
)

func lines(path string) []string { return must(textfile.ReadLines(path, "")) }

func TestOfficialScoresOfWMT22(t *testing.T) {
	files := func(pattern string, args ...any) (texts [][]string) {
		for _, path := range must(filepath.Glob(testenv.Data(t, "wmt22", "generaltest2022."+fmt.Sprintf(pattern, args...)))) {
			texts = append(texts, lines(path))
		}
		return texts
	}
	metrics := map[string]func([]string, ...[]string) (Counts, error){"bleu": BLEU}
	metrics["chrf"] = func(hypotheses []string, references ...[]string) (Counts, error) {
		plain, _ := chrF(hypotheses, references...)
		return plain, nil
	}
	checked, worst := map[string]bool{}, 0.0
	for _, line := range lines(testenv.Data(t, "wmt22", "automatic-scores.tsv"))[1:] {
		var pair, system, id, constrained, name string
		var want float64
		if _, err := fmt.Sscan(line, &pair, &system, &id, &constrained, &name, &want); err != nil {
			continue
		}
		metric, reference, _ := strings.Cut(name, "-")
		if outputs := files("%s.hyp.%s.*", pair, system); outputs != nil && metrics[metric] != nil {
			got := must(metrics[metric](outputs[0], files("%s.ref.%s.*", pair, strings.Replace(reference, "all", "*", 1))...)).Score()
			if worst = max(worst, math.Abs(got-want)); math.Abs(got-want) > 1e-9 {
				t.Errorf("%s %s %s is %v, want %v", pair, system, name, got, want)
			}
			checked[pair+system+name] = true
		}
	}
	if t.Logf("%d figures, off by at most %g", len(checked), worst); len(checked) != 26 {
		t.Errorf("checked %d figures, want 26", len(checked))
	}
}

// The figures come from the organisers' scorer.
func TestMAccOfIWSLT22Outputs(t *testing.T) {
	for name, want := range map[string]float64{
		"1.formal.es": 0.8739, "1.informal.es": 0.9804, "1.formal.de": 1, "1.informal.de": 0.8864,
		"3.formal.es": 0.9815, "3.informal.es": 1, "3.formal.de": 1, "3.informal.de": 1,
	} {
		parts := strings.Split(name, ".")
		reference := func(register string) []string {
			return lines(testenv.Data(t, "cocoa-mt/test", fmt.Sprintf("formality-control.test.en-%s.%s.annotated.%[1]s", parts[2], register)))
		}
		other := map[string]string{"formal": "informal", "informal": "formal"}[parts[1]]
		output := lines(testenv.Data(t, "iwslt22-outputs/uos", "formality-control-"+name))
		if got := must((TestSet{}).mAcc(output, reference(parts[1]), reference(other))).Score(); math.Abs(got-want) > 0.00005 {
			t.Errorf("%s has M-Acc %.5f, want %v", name, got, want)
		}
	}
}

func TestAwkwardTextScoresAsInSacreBLEU(t *testing.T) {
	const script = `import json, sys, sacrebleu
metrics = [sacrebleu.BLEU(tokenize=name) for name in sys.argv[1:]] + [sacrebleu.CHRF(), sacrebleu.CHRF(word_order=2)]
print(json.dumps([[m.corpus_score([h], [[a], [b]]).score for m in metrics] for h, a, b in json.load(sys.stdin)]))`
	pieces := slices.Concat(strings.Split("a b 1 2 . . , - ' é 中 ( &amp; &quot; lt; <skipped> 文 。 ， の ก “ — € ½ ٣ 𠀀 ䷀ 😀", " "),
		[]string{" ", " ", "\n", "\u00a0", "\x1c", "\u200b"})
	random, cases := seed.Stream(1), make([][3]string, 1000)
	for i := range cases {
		for j := range cases[i] {
			for range random.IntN(25) {
				cases[i][j] += pieces[random.IntN(len(pieces))]
			}
		}
	}
	python := exec.CommandContext(t.Context(), testenv.Python(t), append([]string{"-c", script}, TokenizerNames()...)...)
	python.Stdin = bytes.NewReader(must(json.Marshal(cases)))
	var want [][]float64
	if err := json.Unmarshal(must(python.Output()), &want); err != nil {
		t.Fatal(err)
	}
	for i, c := range cases {
		var got []float64
		for _, name := range TokenizerNames() {
			got = append(got, countBLEU(Tokenizer(name), c[:1], [][]string{c[1:2], c[2:]}).Score())
		}
		plain, plus := chrF(c[:1], c[1:2], c[2:])
		got = append(got, plain.Score(), plus.Score())
		if !floats.EqualApprox(got, want[i], 1e-9) {
			t.Errorf("%q scores %v, want %v", c, got, want[i])
		}
	}
}

func BenchmarkBLEUAndChrF(b *testing.B) {
	output := lines(testenv.Data(b, "wmt22", "generaltest2022.de-fr.hyp.Online-W.fr"))
	reference := lines(testenv.Data(b, "wmt22", "generaltest2022.de-fr.ref.A.fr"))
	for b.Loop() {
		must(BLEU(output, reference))
		chrF(output, reference)
	}
}
