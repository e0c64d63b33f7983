package cli

import (
	"io"
	"os"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/configs"
	"github.com/isogloss/isogloss/internal/testenv"
	"github.com/isogloss/isogloss/pkg/study"
)

// textCall is a command line, with its exit status and what it must print.
type textCall struct {
	line   string
	status int
	// stdout must be the whole output if it ends in a line break, and else a part of it.
	stdout, stderr string
}

func checkTextCalls(t *testing.T, files map[string]string, calls []textCall) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, call := range calls {
		var stdout, stderr strings.Builder
		status := Execute(t.Context(), study.Program{Configs: configs.Files}, strings.Fields(call.line), &stdout, &stderr)
		whole := strings.HasSuffix(call.stdout, "\n")
		if status != call.status || whole && stdout.String() != call.stdout ||
			!strings.Contains(stdout.String(), call.stdout) || !strings.Contains(stderr.String(), call.stderr) {
			t.Errorf("want %+v\ngot status %d\n%s%s", call, status, &stdout, &stderr)
		}
	}
}

func TestRegisterCommand(t *testing.T) {
	checkTextCalls(t, map[string]string{
		"a.fr":      "Ramez.\n\n=Tu rames.\nTu vois votre quai.\n",
		"short.en":  "Row.\n",
		"a.es":      "Su barca flota.\n",
		"a.en":      "Your boat floats.\n",
		"a.po":      "msgid \"Row\"\nmsgstr \"Ramez\"\n\nmsgid \"Oar\"\nmsgstr \"\"\n",
		"fr-en.tsv": "Tu rames.\tYou row.\nTu plonges.\tYou dive.\n",
		"empty":     "\n",
		"old.fr":    "Le v\xf4tre.\n",
		"nl.yaml":   "language: nl\nformal: [barca]\n",
	}, []textCall{
		{"register a.fr --language fr --format csv", 0,
			"line,register,markers\n1,formal,Ramez\n2,neutral,\n3,informal,Tu\n4,mixed,Tu/informal votre/formal\n", "1 formal, 1 informal, 1 mixed, 0 neutral, 1 blank"},
		{"register a.fr --language fr --expect formal --format csv", 1,
			"line,register,markers,segment\n3,informal,Tu,'=Tu rames.\n4,mixed,Tu/informal votre/formal,Tu vois votre quai.\n", ""},
		{"register a.fr --language fr", 0, "line    register  markers\n1       formal    Ramez\n2       neutral\n3 ", ""},
		{"register a.po --language fr --expect formal --format json", 0, "[\n]\n", ""},
		{"register a.po --language fr --expect Informal --format csv", 1, "2,formal,Ramez,Ramez", ""},
		{"register a.fr --language fr --rules paper --format csv", 0, "1,neutral", ""},
		{"register a.es --language es --source a.en --format csv", 0, "1,formal,Su", ""},
		{"register a.es --rules nl.yaml --format csv", 0, "1,formal,barca", ""},
		{"register old.fr --language fr --encoding latin1 --format csv", 0, "1,formal,vôtre", ""},
		{"register fr-en.tsv --language fr", 1, "", "--columns 2,1"},
		{"register fr-en.tsv --language fr --columns 2,1", 0, "", "2 informal"},
		{"register empty --language fr --expect formal", 1, "", "no translated segment"},
		{"register old.fr --language fr", 1, "", "old.fr:1:"},
		{"register a.fr --language fr --source short.en", 1, "", "short.en has 1 lines and a.fr has 4"},
		{"register a.es --language es --rules paper", 2, "", "--source FILE"},
		{"register a.fr --language cs --rules paper --expect formal", 2, "", "could never fail"},
		{"register a.fr", 2, "", "one of cs, de, es, fr"},
		{"register a.fr --language it", 2, "", "one of cs, de, es, fr"},
		{"register a.fr --language fr --expect polite", 2, "", "use formal or informal"},
		{"register none.fr --language fr", 2, "", "there is no file none.fr"},
	})
}

func TestScoreCommand(t *testing.T) {
	checkTextCalls(t, map[string]string{
		"vous":     "Vous ramez vers le grand phare.\nLe bac est là.\n",
		"tu":       "Tu rames vers le grand phare.\nLe bac est là.\n\n",
		"formal":   "[F]Vous ramez[/F] vers le grand phare.\nLe bac est là.\n",
		"informal": "[F]Tu rames[/F] vers le grand phare.\nLe bac est là.\n",
		"short":    "Vous ramez.\n",
		"empty":    "",
		"latin":    "Le bac est l\xe0.\nOui.\n",
		"x.mo":     "",
		"zh":       "小船慢慢地划过了湖面。\n",
		"two":      "Tu rames vers le grand phare.\tVous ramez vers le grand phare.\n\tLe bac est là.\n",
		"two.tsv":  "Vous ramez vers le grand phare.\tTu rames.\nLe bac est là.\t\n",
		"a.tsv":    "Row.\tRamez.\nDive.\tPlongez.\n",
		"b.tsv":    "Dive.\tPlongez.\nRow.\tRamez.\n",
	}, []textCall{
		// (10/12 × 8/10 × 6/8 × 4/6) to the power of a quarter.
		{"score vous --ref tu --format csv", 0, "metric,value,signature\nbleu,75.983569,nrefs:1|case:mixed|eff:no|tok:13a|smooth:exp", ""},
		{"score --ref tu vous --format csv", 0, "bleu,75.983569,nrefs:1", ""},
		{"score vous --ref tu vous --format csv", 0, "bleu,100,nrefs:2", ""},
		{"score vous --ref tu --ref formal --format csv", 0, "bleu,100,nrefs:2", ""},
		{"score tu vous --ref vous --format csv", 0, "100,24.016431,", ""},
		{"score vous --formal-ref formal --informal-ref informal --expect formal --format csv", 0, "m-acc,1,", ""},
		{"score vous --formal-ref formal --informal-ref informal --expect informal --format csv", 0, "m-acc,0,", ""},
		{"score vous --formal-ref formal --informal-ref informal --expect formal --format csv", 0, "coverage,0.5,", ""},
		{"score tu --ref vous --language fr --format csv", 0, "informal,0.5,lang:fr", ""},
		{"score zh --ref zh --format csv", 0, "bleu,100,nrefs:1|case:mixed|eff:no|tok:zh", ""},
		{"score zh --ref zh --language ja --format csv", 0, "tok:char", ""},
		{"score vous --ref vous --language it --tokenize intl --format csv", 0, "tok:intl", ""},
		{"score vous --ref vous --format csv", 0, "chrf++,100,nrefs:1|case:mixed|eff:yes|nc:6|nw:2", ""},
		{"score vous --ref two --format csv", 0, "bleu,100,nrefs:2", "--num-refs 1"},
		{"score vous --ref two --num-refs 1 --format csv", 0, "nrefs:1", ""},
		{"score vous --ref two.tsv --num-refs 2 --format csv", 0, "bleu,100,nrefs:2", ""},
		{"score vous --ref two --num-refs 3", 1, "", "two: line 1 has 2 references"},
		{"score zh --ref zh --tokenize 13a", 1, "", "--tokenize zh"},
		{"score zh --ref zh --tokenize ja-mecab", 2, "", "cut into words yourself"},
		{"score latin --ref latin", 1, "", "its encoding with --encoding"},
		{"score latin --ref latin --encoding windows-1252", 0, "bleu", ""},
		{"score vous --ref x.mo", 2, "", "msgunfmt"},
		{"score - --ref -", 2, "", "one file only"},
		{"score vous --language it", 2, "", "--ref FILE"},
		{"score vous --ref short", 1, "", "vous has 2 lines and short has 1"},
		{"score empty --ref empty", 1, "", "empty has no segments"},
		{"score a.tsv --ref b.tsv", 1, "", "the same segments in the same order"},
		{"score vous --formal-ref vous --informal-ref tu --expect formal", 1, "", "marked [F]"},
		{"score vous --formal-ref formal --informal-ref informal", 2, "", "--expect"},
		{"score --ref tu vous vous", 2, "", "put the translations before --ref"},
		{"score vous", 2, "", "--ref FILE"},
	})
}

func BenchmarkRegisterCommand(b *testing.B) {
	args := []string{"register", testenv.Data(b, "manythings", "fra-eng.zip"), "--language", "fr"}
	for b.Loop() {
		if Execute(b.Context(), study.Program{Configs: configs.Files}, args, io.Discard, io.Discard) != 0 {
			b.Fatal("the command failed")
		}
	}
}
