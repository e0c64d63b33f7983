package cell

import (
	"context"
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"
)

const help = `A cell may start with commands, one a line:
  $ COMMAND      run a shell command, such as: $ go get example.org/module
  %cd [FOLDER]   change the working folder, or go to your home
  %help          show this
The rest is Go. Imports, declarations and variables last from cell to cell, and the
last expression is shown. Display(x) shows a value from anywhere, and display.HTML,
Markdown, Math, Latex, SVG, PNG and others make rich ones. Tab completes, and
Shift+Tab shows a type.
`

func isCommand(line string) bool { return strings.HasPrefix(line, "%") || strings.HasPrefix(line, "$") }

// runCommands runs the lines that start a cell with % or $, and returns the cell with those left blank.
func (s *Session) runCommands(ctx context.Context, code string) (string, error) {
	lines := strings.Split(code, "\n")
	refuse := func(line int, err error) (string, error) {
		return "", scanner.Error{Pos: token.Position{Filename: fileName(len(s.cells) - 1), Line: line}, Msg: err.Error()}
	}
	for i, line := range lines {
		if line = strings.TrimSpace(line); isCommand(line) {
			if err := s.runCommand(ctx, line); err != nil {
				return refuse(i+1, err)
			}
			lines[i] = ""
		} else if line != "" && !strings.HasPrefix(line, "//") {
			break
		}
	}
	code = strings.Join(lines, "\n")
	items, _ := split(code)
	for _, it := range items {
		if isCommand(it.text) {
			return refuse(it.start.Line, errors.New("a % or $ command must come before the cell's Go code"))
		}
		if above := it.start.Line - 2; above >= 0 && strings.HasPrefix(lines[above], "//go:embed ") {
			return refuse(above+1, errors.New("a cell cannot embed files; read them with os.ReadFile"))
		}
	}
	return code, nil
}

func (s *Session) runCommand(ctx context.Context, line string) error {
	if command, ok := strings.CutPrefix(line, "$"); ok {
		shell := exec.CommandContext(ctx, "sh", "-c", command)
		if runtime.GOOS == "windows" {
			shell = exec.CommandContext(ctx, "cmd", slices.Concat([]string{"/C"}, strings.Fields(command))...)
		}
		shell.Stdout, shell.Stderr, shell.WaitDelay = s.Stdout, s.Stderr, time.Second
		return shell.Run()
	}
	name, argument, _ := strings.Cut(line, " ")
	switch argument = strings.TrimSpace(argument); name {
	case "%help":
		_, err := io.WriteString(s.Stdout, help)
		return err
	case "%cd":
		if argument == "" {
			argument, _ = os.UserHomeDir() // Chdir refuses ""
		}
		return os.Chdir(argument)
	case "%go111module": // gophernotes' switch; modules are always on
		return nil
	}
	return fmt.Errorf("there is no command %s; %%help lists them", name)
}
