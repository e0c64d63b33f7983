package cell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/isogloss/isogloss/notebooks/kernel/display"
)

// notebook is a session that keeps all that its cells put out.
type notebook struct {
	*Session
	output *os.File
	read   int64
	count  int
}

func newNotebook(t testing.TB) *notebook {
	output, err := os.Create(filepath.Join(t.TempDir(), "output"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { output.Close() })
	n := &notebook{output: output}
	n.Session = NewSession(Options{Stdout: output, Stderr: output, Display: n.print})
	return n
}

func (n *notebook) print(data display.Data) {
	for _, format := range slices.Sorted(maps.Keys(data.Data)) {
		if format != display.MIMETypeText {
			fmt.Fprintf(n.output, "%s %s\n", format, data.Data[format])
		} else if len(data.Data) == 1 {
			fmt.Fprintln(n.output, data.Data[format])
		}
	}
}

// run returns what a cell prints, shows and fails with.
func (n *notebook) run(ctx context.Context, code string) string {
	stdout, stderr := os.Stdout, os.Stderr
	os.Stdout, os.Stderr = n.output, n.output
	defer func() { os.Stdout, os.Stderr = stdout, stderr }()
	n.count++
	value, err := n.Run(ctx, n.count, code)
	n.print(value)
	if err != nil {
		fmt.Fprintln(n.output, err)
	}
	text, _ := io.ReadAll(io.NewSectionReader(n.output, n.read, 1<<30))
	n.read += int64(len(text))
	return strings.TrimSpace(string(text))
}

func TestInterruptStopsAnyCellAndKeepsTheState(t *testing.T) {
	n := newNotebook(t)
	n.run(t.Context(), `import ("time"; "sort")
		turns := 0
		double := func(x int) int { return 2 * x }
		func fib(n int) int { if n < 2 { return n }; return fib(n-1) + fib(n-2) }`)
	for _, code := range []string{
		"for {}", "for { turns++ }", "fib(90)", "<-make(chan int)",
		"for { time.Sleep(600 * time.Millisecond); turns++ }",
		"sort.Slice([]int{1, 2}, func(i, j int) bool { for { turns++ } })",
	} {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(30*time.Millisecond, cancel)
		var failure *Error
		if _, err := n.Run(ctx, 0, code); !errors.As(err, &failure) || failure.Kind != "interrupted" {
			t.Errorf("%s: got %v", code, err)
		}
		if got := n.run(t.Context(), "turns = 0; time.Sleep(150 * time.Millisecond); double(21) + turns"); got != "42" {
			t.Errorf("after %s: got %s, want 42", code, got)
		}
	}
}

func TestStopEndsWhatCellsLeftRunning(t *testing.T) {
	n := newNotebook(t)
	n.run(t.Context(), "began, ended := make(chan bool), make(chan bool)\ngo func() { defer close(ended); close(began); for {} }()\n<-began")
	n.Stop()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if got := n.run(ctx, "<-ended"); got != "false" {
		t.Errorf("the goroutine goes on: %s", got)
	}
}

func TestCompletionAndInspection(t *testing.T) {
	n := newNotebook(t)
	n.run(t.Context(), `import ("strings"; "time"; "slices"); année := time.Now(); var b strings.Builder; func annex() {}`)
	for before, want := range map[string]string{
		"x := ann":                        "[annex année] 3",
		"strings.ToU":                     "[ToUpper ToUpperSpecial] 3",
		"b.WriteS":                        "[WriteString] 6",
		"année.Add(f(1)).\n\tMonth().Str": "[String] 3",
		"strings.NewReplacer().Rep":       "[Replace] 3",
		"import (\n\"fmt\"\n\"encoding/j": "[encoding/json] 10",
		"slices.SortS":                    "[SortStableFunc] 5",
		"for _, word := range strings.Fields(\"\") {\n\tif len(wor":               "[word] 3",
		"type T struct{ tokens int; time.Time }\nts := []T{}\nfor range ts[0].to": "[tokens] 2",
		"import \"os\"\nswitch {\ncase os.Getp":                                   "[Getpagesize Getpid Getppid] 4",
		"display.Mar":                                                             "[Markdown Markdowner] 3",
		"nothing.":                                                                "[] 0",
		"slices.Zzz":                                                              "[] 3",
	} {
		if matches, length := n.Complete(before); fmt.Sprint(matches, length) != want {
			t.Errorf("%q: got %v %d, want %s", before, matches, length, want)
		}
	}
	for before, want := range map[string]string{
		"strings.Rep":                      "func strings.Repeat(string, int) string",
		"x := 1\nfmt.Sprint(x":             "var x int",
		`strings.Repeat("a", len("b") + `:  "func strings.Repeat(string, int) string",
		"func f(tokens []string) { tokens": "var tokens []string",
		"nothing":                          "",
	} {
		after := map[bool]string{true: "eat(x)"}[before == "strings.Rep"]
		if got, _, _ := strings.Cut(n.Inspect(before, after), "\n"); got != want {
			t.Errorf("%q: got %q, want %q", before, got, want)
		}
	}
}

func TestUnfinished(t *testing.T) {
	for code, want := range map[string]bool{"": false, "x := 1": false, "x := )": false, "for {": true, "x := `a": true, "1 +": true} {
		if Unfinished(code) != want {
			t.Errorf("Unfinished(%q) is not %v", code, want)
		}
	}
}

func TestInterruptedReceiverTakesNothing(t *testing.T) {
	n := newNotebook(t)
	n.run(t.Context(), "import (`sync`; `time`)\nwords := make(chan string, 1)\nvar lock sync.Mutex")
	for _, code := range []string{"<-words", "select { case <-words: case <-make(chan int): }", "lock.Lock()\ndefer func() { lock.Unlock() }()\nfor range words {}"} {
		ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
		n.run(ctx, code)
		cancel()
		if got := n.run(t.Context(), "words <- `wee`\ntime.Sleep(20 * time.Millisecond)\nfree, left := lock.TryLock(), len(words)\nlock.Unlock()\nwords = make(chan string, 1)\nfree && left == 1"); got != "true" {
			t.Errorf("after %s: got %s", code, got)
		}
	}
}

// Each round edits a method and a function, perhaps adds a method, and uses what the first one made.
func TestHundredsOfEdits(t *testing.T) {
	n := newNotebook(t)
	n.run(t.Context(), "import \"fmt\"\ntype T struct{ n int }\nfunc f() int { return 0 }\nvar held any = T{1}\nlate := func() int { return f() }")
	for i := range 100 {
		n.run(t.Context(), fmt.Sprintf("type T struct{ n int }\nfunc (t T) String() string { return fmt.Sprint(t.n + %d) }\nfunc (T) m%d() {}", i, i%10))
		n.run(t.Context(), fmt.Sprintf("func f() int { return %d }", -i))
		if got, want := n.run(t.Context(), "fmt.Println(held, held.(T).n, late())"), fmt.Sprint(1+i, 1, -i); got != want {
			t.Fatalf("round %d: got %s, want %s", i, got, want)
		}
	}
}

// BenchmarkCell times a simple cell after that many others, each with a type, a
// method, a variable, and a function that calls the one before it.
func BenchmarkCell(b *testing.B) {
	for _, earlier := range []int{0, 200} {
		n := newNotebook(b)
		n.run(b.Context(), "import (\"fmt\"; \"slices\"; \"strings\")\nfunc f0() int { return 0 }")
		for i := 1; i <= earlier; i++ {
			n.run(b.Context(), fmt.Sprintf("type T%[1]d struct{ n int }\nfunc (t T%[1]d) String() string { return fmt.Sprint(t.n) }\n"+
				"v%[1]d := T%[1]d{1}\nfunc f%[1]d() int { return f%[2]d() + v%[1]d.n }", i, i-1))
		}
		for name, cell := range map[string][2]string{
			"simple":        {`words := strings.Fields("b a")` + "\nslices.Sort(words)\nfmt.Sprint(words)", "[a b]"},
			"uses them all": {fmt.Sprintf("f%d()", earlier), fmt.Sprint(earlier)},
		} {
			b.Run(fmt.Sprint(name, " after ", earlier), func(b *testing.B) {
				for b.Loop() {
					if got := n.run(b.Context(), cell[0]); got != cell[1] {
						b.Fatal(got)
					}
				}
			})
		}
	}
}

func BenchmarkFirstCell(b *testing.B) {
	for b.Loop() {
		newNotebook(b).run(b.Context(), "import (\"fmt\"; \"github.com/isogloss/isogloss/notebooks/lab\")")
	}
}

func BenchmarkLoopOfAMillion(b *testing.B) {
	n := newNotebook(b)
	for b.Loop() {
		n.run(b.Context(), "sum := 0\nfor i := range 1000000 { sum += i }")
	}
}
