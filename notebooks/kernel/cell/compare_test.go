package cell

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/isogloss/isogloss/notebooks/kernel/display"
	"github.com/isogloss/isogloss/notebooks/kernel/machine"
)

var everyProgram = flag.Bool("all", false, "compare every program of the Go installation, not one in ten")

const (
	cellsVariable = "ISOGLOSS_TEST_CELLS"
	refused       = 3 // the exit status of a notebook that does not compile
)

// TestMain lets the test binary run one notebook, so that no program can disturb another.
func TestMain(m *testing.M) {
	if os.Getenv(cellsVariable) != "" {
		var c cutProgram
		if err := json.NewDecoder(os.Stdin).Decode(&c); err != nil {
			panic(err)
		}
		os.Args = os.Args[:1]
		os.Exit(c.run())
	}
	os.Exit(m.Run())
}

// cutProgram is a program as cells.
type cutProgram struct{ Declarations, Statements []string }

// run comes back to the declarations that need later ones, as a user would, and
// puts those that need each other into one cell.
func (c cutProgram) run() int {
	s := NewSession(Options{Stdout: os.Stdout, Stderr: os.Stderr, Display: func(display.Data) {}})
	for count := 0; count != len(c.Declarations); {
		count = len(c.Declarations)
		c.Declarations = slices.DeleteFunc(c.Declarations, func(code string) bool {
			_, err := s.Run(context.Background(), 0, code)
			return err == nil
		})
	}
	for i, code := range append([]string{strings.Join(c.Declarations, "\n")}, c.Statements...) {
		if _, err := s.run(context.Background(), i, code); err != nil {
			fmt.Fprintln(os.Stderr, s.explain(err))
			if _, ran := errors.AsType[*machine.Failure](err); ran {
				return 2
			}
			return refused
		}
	}
	return 0
}

// cut makes a cell of each declaration, and of each statement of main. It declines
// a program in which that changes the meaning, by a defer, return or goto in main.
func cut(source string) (c cutProgram, ok bool) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source, 0)
	if err != nil {
		return c, false
	}
	text := func(node ast.Node) string {
		return source[fset.File(node.Pos()).Offset(node.Pos()):fset.File(node.Pos()).Offset(node.End())]
	}
	var body []ast.Stmt
	ok = true
	for _, d := range file.Decls {
		main, isFunction := d.(*ast.FuncDecl)
		switch {
		case isFunction && main.Recv == nil && main.Name.Name == "init":
			c.Statements = append(c.Statements, text(d))
		case !isFunction || main.Recv != nil || main.Name.Name != "main":
			c.Declarations = append(c.Declarations, text(d))
		default:
			ast.Inspect(main.Body, func(node ast.Node) bool {
				_, literal := node.(*ast.FuncLit)
				switch node := node.(type) {
				case *ast.DeferStmt, *ast.ReturnStmt:
					ok = false
				case *ast.BranchStmt:
					ok = ok && node.Tok != token.GOTO
				}
				return !literal
			})
			body = main.Body.List
		}
	}
	for _, statement := range body {
		c.Statements = append(c.Statements, text(statement))
	}
	return c, ok
}

// outcome is what a program prints, to either stream, and its exit status.
type outcome struct {
	output string
	status int
}

func outcomeOf(t *testing.T, command *exec.Cmd) outcome {
	command.WaitDelay = time.Second
	output, err := command.CombinedOutput()
	if command.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{string(output), command.ProcessState.ExitCode()}
}

func inKernel(t *testing.T, c cutProgram) outcome {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	self, _ := os.Executable()
	cells, _ := json.Marshal(c)
	command := exec.CommandContext(ctx, self)
	command.Dir, command.Env, command.Stdin = t.TempDir(), append(os.Environ(), cellsVariable+"=1"), bytes.NewReader(cells)
	return outcomeOf(t, command)
}

func inGoRun(t *testing.T, source string) outcome {
	command := exec.Command("go", "run", "main.go")
	command.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(command.Dir, "main.go"), []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	return outcomeOf(t, command)
}

func TestOurProgramsPrintWhatGoRunPrints(t *testing.T) {
	paths, _ := filepath.Glob("testdata/programs/*.go")
	if len(paths) == 0 {
		t.Fatal("no programs")
	}
	for _, path := range paths {
		source := read(t, path)
		want := inGoRun(t, source)
		cells, ok := cut(source)
		if want.status != 0 || want.output == "" || !ok {
			t.Fatalf("%s is of no use: %v", path, want)
		}
		for form, c := range map[string]cutProgram{"whole": {Statements: []string{source}}, "cut": cells} {
			if diff := cmp.Diff(fmt.Sprint(want), fmt.Sprint(inKernel(t, c))); diff != "" {
				t.Errorf("%s, %s (-go run +kernel):\n%s", path, form, diff)
			}
		}
	}
}

// TestGoInstallation takes the output that Go's own tests expect of a program,
// and asks go run wherever the kernel prints anything else.
func TestGoInstallation(t *testing.T) {
	for set, programs := range map[string][]goProgram{"examples": examples(t), "test": selfChecking(t)} {
		tried, passed := map[string]int{}, map[string]int{}
		for i, p := range programs {
			if !*everyProgram && (i%10 != 0 || p.name == "divmod.go" || p.name == "copy.go") { // which are slow
				continue
			}
			forms := map[string]cutProgram{"whole": {Statements: []string{p.source}}}
			if cells, ok := cut(p.source); ok && set == "examples" {
				forms["cut"] = cells
			}
			t.Run(p.name, func(t *testing.T) {
				for form, c := range forms {
					got := inKernel(t, c)
					ok := p.expects(got)
					if !ok {
						want := inGoRun(t, p.source)
						if ok = p.same(got, want); want.status != 0 {
							t.Skip("go run fails too") // it needs its package's folder
						}
					}
					switch tried[form]++; {
					case ok:
						passed[form]++
					case got.status == refused || got.status < 0:
						t.Logf("%s: refused, or out of time: %.300s", form, got.output)
					default:
						t.Errorf("%s: a wrong answer: %.600s", form, got.output)
					}
				}
			})
		}
		for form := range tried {
			t.Logf("%s, %s: %d of %d", set, form, passed[form], tried[form])
			if 100*passed[form] < 97*tried[form] {
				t.Error("that is under 97%")
			}
		}
	}
}
