package methods

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/internal/testenv"
)

func TestCitationsAreSetAndTextStaysText(t *testing.T) {
	files := Methods{`50% of <b> \input{x} [@nobody] [@monroe2008], twice [@benjamini1995] [@monroe2008].`}.Files()
	for i, want := range []string{
		`50% of &lt;b&gt; \\input{x} \[@nobody\] (Monroe et al. 2008), twice (Benjamini and Hochberg 1995)`,
		`50\% of \textless{}b\textgreater{} \textbackslash{}input\{x\} {[}@nobody{]} \cite{monroe2008}, twice \cite{benjamini1995}`,
	} {
		if !bytes.Contains(files[i].Data, []byte(want)) {
			t.Errorf("%s is\n%s", files[i].Name, files[i].Data)
		}
	}
	if entries := bytes.Count(files[2].Data, []byte("@")); entries != 2 {
		t.Errorf("the bibliography has %d entries, want 2", entries)
	}
}

func TestBibTeXTakesEveryReference(t *testing.T) {
	pdflatex, bibtex := testenv.Program(t, "pdflatex"), testenv.Program(t, "bibtex")
	paragraph := "Analysis “a_b” of the type–token ratio:"
	for key := range references() {
		paragraph += " [@" + key + "]"
	}
	t.Chdir(t.TempDir())
	files := map[string]string{"paper.tex": `\documentclass{article}\begin{document}\input{methods}\bibliographystyle{plain}\bibliography{methods}\end{document}`}
	for _, file := range (Methods{paragraph}).Files() {
		files[file.Name] = string(file.Data)
	}
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for _, command := range [][]string{{pdflatex, "-halt-on-error", "-draftmode", "paper"}, {bibtex, "paper"}} {
		if log, err := exec.CommandContext(t.Context(), command[0], command[1:]...).CombinedOutput(); err != nil || bytes.Contains(log, []byte("Warning--")) {
			t.Fatalf("%v\n%s", err, log)
		}
	}
	if listed, _ := os.ReadFile("paper.bbl"); strings.Count(string(listed), `\bibitem`) != len(references()) {
		t.Errorf("BibTeX lists\n%s", listed)
	}
}
