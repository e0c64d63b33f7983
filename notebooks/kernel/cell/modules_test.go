package cell

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/goproxytest"
	"github.com/rogpeppe/go-internal/txtar"
)

func expect(t *testing.T, n *notebook, code, want string) {
	t.Helper()
	if got := n.run(t.Context(), code); !strings.HasSuffix(got, want) || want == "" && got != "" {
		t.Errorf("%s\ngot:\n%s\nwant:\n%s", code, got, want)
	}
}

func TestLocalModule(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/module.txtar")
	dir := t.TempDir()
	if err == nil {
		err = txtar.Write(archive, dir)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(dir, "notebooks"))
	n := newNotebook(t)
	expect(t, n, `import ("fmt"; "slices"; "strings"; "example.org/glossary"; "example.org/glossary/set")`, "loaded")
	expect(t, n, `entry := glossary.Look(strings.NewReader("wee"))`, "")
	expect(t, n, `import "example.org/glossary"`+"\nglossary.Lookups++\nfmt.Println(entry, glossary.Count(), glossary.Turns())", "wee: small 2 [2 2]")
	expect(t, n, "type Word struct{ glossary.Entry }\nwords := set.Of(Word{entry})", "")
	expect(t, n, "words.Add(Word{})\nfmt.Println(words, set.Made(), len(slices.Collect(words.All())))", "set of 2 1 2")
	expect(t, n, "glossary.Describe(Word{entry})", "entry wee")
	expect(t, n, "glossary.Look(nil)", "invalid memory address or nil pointer dereference")
	expect(t, n, `import "example.org/glossary/broken"`, "undefined: missing")
	if err := os.WriteFile("../broken/broken.go", []byte("package broken\nconst Mended = true"), 0o644); err != nil {
		t.Fatal(err)
	}
	expect(t, n, "import \"example.org/glossary/broken\"\nbroken.Mended", "true")
}

func TestModuleFromAProxy(t *testing.T) {
	served, _ := filepath.Abs("testdata/proxy")
	proxy, err := goproxytest.NewServer(served, "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer proxy.Close()
	for name, value := range map[string]string{"GOPROXY": proxy.URL, "GONOSUMDB": "example.org", "GOFLAGS": "-modcacherw", "GOMODCACHE": t.TempDir()} {
		t.Setenv(name, value)
	}
	t.Chdir(t.TempDir())
	n := newNotebook(t)
	expect(t, n, `import "example.org/shout"`, "$ go mod init notebook && go get example.org/shout")
	expect(t, n, "$ go mod init notebook 2>&1 && go get example.org/shout\nimport \"example.org/shout\"\nshout.Out(`och`)", "OCH!")
}

// These come from the modules that isogloss itself requires.
func TestRealModulesShareTypesWithCompiledOnes(t *testing.T) {
	n := newNotebook(t)
	expect(t, n, `import ("fmt"; "gonum.org/v1/gonum/diff/fd"; "gonum.org/v1/gonum/mat"; "gopkg.in/yaml.v3")`, "")
	expect(t, n, "jacobian := mat.NewDense(2, 2, nil)", "")
	expect(t, n, "fd.Jacobian(jacobian, func(y, x []float64) { y[0], y[1] = 2*x[0], x[0]+3*x[1] }, []float64{1, 1}, nil)", "")
	expect(t, n, `fmt.Sprintf("%.3f", mat.Det(jacobian))`, "6.000")
	expect(t, n, "type Spec struct{ Seeds []int `yaml:\"seeds,flow\"` }\nvar spec Spec\nyaml.Unmarshal([]byte(`seeds: [1, 2]`), &spec)", "")
	expect(t, n, "spec.Seeds[1]++\ntext, _ := yaml.Marshal(spec)\nstring(text)", "seeds: [1, 3]")
}
