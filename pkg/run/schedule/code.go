package schedule

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/run/task"
)

// Code is the source that cache keys follow.
type Code struct {
	// Source maps an import path to the source of the packages beneath it.
	Source map[string]fs.FS
	// Drawing is a package that only makes pictures, of a type of its own. It is left out of the key of a task
	// whose value has none of its types, so that a new look computes nothing again.
	Drawing string
}

// Find returns the source that has a package, if any, and the package's folder in it.
func (c Code) Find(importPath string) (source fs.FS, dir string) {
	for parent, source := range c.Source {
		if dir, beneath := strings.CutPrefix(importPath, parent+"/"); beneath {
			return source, dir
		}
	}
	return nil, ""
}

// hashed is a package's own source, and what it imports.
type hashed struct {
	sum     string
	imports []string
}

// hasher hashes packages, each together with everything that it imports.
type hasher struct {
	code     Code
	build    string
	packages map[string]hashed
	sums     map[[2]string]string
}

func newHasher(code Code) *hasher {
	return &hasher{code: code, build: Platform() + " " + modules(code), packages: map[string]hashed{}, sums: map[[2]string]string{}}
}

// task hashes the code of a task.
func (h *hasher) task(t *task.Task) (string, error) {
	importPath := task.PackageOf(t.Function)
	if source, _ := h.code.Find(importPath); source == nil || strings.HasSuffix(importPath, "_test") {
		return task.Executable(), nil
	}
	if t.Holds(h.code.Drawing) {
		return h.closure(importPath, "")
	}
	return h.closure(importPath, h.code.Drawing)
}

// closure hashes a package with all that it imports but one. The build stands for those
// without source.
func (h *hasher) closure(importPath, without string) (string, error) {
	key := [2]string{importPath, without}
	if sum, done := h.sums[key]; done || importPath == without {
		return sum, nil
	}
	own, err := h.pkg(importPath)
	if err != nil {
		return "", err
	}
	for _, imported := range own.imports {
		sum, err := h.closure(imported, without)
		if err != nil {
			return "", err
		}
		own.sum += sum
	}
	h.sums[key] = fmt.Sprintf("%x", sha256.Sum256([]byte(own.sum)))
	return h.sums[key], nil
}

func (h *hasher) pkg(importPath string) (own hashed, err error) {
	source, dir := h.code.Find(importPath)
	if own, done := h.packages[importPath]; done || source == nil {
		return own, nil
	}
	files, _ := fs.ReadDir(source, dir) // no folder is no files
	if len(files) == 0 {
		return own, fmt.Errorf("the source of %s is not embedded, so cache keys cannot follow it", importPath)
	}
	hash := sha256.New()
	for _, file := range files {
		if file.IsDir() || strings.HasSuffix(file.Name(), "_test.go") {
			continue
		}
		imports, err := writeFile(hash, source, path.Join(dir, file.Name()))
		if err != nil {
			return own, err
		}
		own.imports = append(own.imports, imports...)
	}
	slices.Sort(own.imports)
	own.sum, own.imports = fmt.Sprintf("%x", hash.Sum(nil)), slices.Compact(own.imports)
	h.packages[importPath] = own
	return own, nil
}

// writeFile writes what matters of a file, and returns its imports.
func writeFile(out io.Writer, source fs.FS, name string) (imports []string, err error) {
	text, err := fs.ReadFile(source, name)
	if fmt.Fprintln(out, name); err != nil || path.Ext(name) != ".go" {
		fmt.Fprintf(out, "%x", sha256.Sum256(text))
		return nil, err
	}
	parsed, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
	if err != nil {
		return nil, err
	}
	imports = lists.Map(parsed.Imports, func(imported *ast.ImportSpec) string { return strings.Trim(imported.Path.Value, `"`) })
	return imports, writeTokens(bufio.NewWriter(out), text)
}

// writeTokens leaves out layout and comments, but for those that the compiler reads.
func writeTokens(out *bufio.Writer, text []byte) error {
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, scanner.ScanComments)
	for _, kind, literal := tokens.Scan(); kind != token.EOF; _, kind, literal = tokens.Scan() {
		if kind != token.COMMENT || strings.HasPrefix(literal, "//go:") {
			_, _ = out.Write(append(append(append(out.AvailableBuffer(), byte(kind)), literal...), 0)) // Flush reports what fails
		}
	}
	return out.Flush()
}
