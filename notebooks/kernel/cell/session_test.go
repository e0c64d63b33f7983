package cell

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"
)

// notebook is a session that keeps all that its cells put out.
type notebook struct {
	*Session
	mutex  sync.Mutex
	output strings.Builder
	count  int
}

func (n *notebook) Write(p []byte) (int, error) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	return n.output.Write(p)
}

func newNotebook(t testing.TB) *notebook {
	n := &notebook{}
	var err error
	n.Session, err = NewSession(Options{Stdout: n, Stderr: n, Display: n.print})
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func (n *notebook) print(b Bundle) {
	for _, format := range []string{"text/html", "text/markdown", "image/svg+xml", "image/png"} {
		if value, ok := b[format]; ok {
			fmt.Fprintf(n, "%s %s\n", format, value)
			return
		}
	}
	if b != nil {
		fmt.Fprintln(n, b["text/plain"])
	}
}

// run returns what a cell prints, shows and fails with.
func (n *notebook) run(ctx context.Context, code string) string {
	n.count++
	value, err := n.Run(ctx, n.count, code)
	n.print(value)
	if err != nil {
		fmt.Fprintln(n, err)
	}
	n.mutex.Lock()
	defer n.mutex.Unlock()
	defer n.output.Reset()
	return strings.TrimSpace(n.output.String())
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
		"nothing.":                        "[] 0",
		"slices.Zzz":                      "[] 3",
	} {
		if matches, length := n.Complete(before); fmt.Sprint(matches, length) != want {
			t.Errorf("%q: got %v %d, want %s", before, matches, length, want)
		}
	}
	if got, want := n.Inspect("strings.Rep", "eat(x)"), "Repeat func(string, int) string"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestUnfinished(t *testing.T) {
	for code, want := range map[string]bool{"": false, "x := 1": false, "x := )": false, "for {": true, "x := `a": true, "1 +": true} {
		if Unfinished(code) != want {
			t.Errorf("Unfinished(%q) is not %v", code, want)
		}
	}
}

func BenchmarkCell(b *testing.B) {
	n := newNotebook(b)
	for b.Loop() {
		n.run(b.Context(), "x := 6\nx * 7")
	}
}

func BenchmarkLoopOfAMillion(b *testing.B) {
	n := newNotebook(b)
	for b.Loop() {
		n.run(b.Context(), "sum := 0\nfor i := range 1000000 { sum += i }")
	}
}
