package mtspec

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/isogloss/isogloss/internal/mt/engine"
	"github.com/isogloss/isogloss/internal/run/cache"
)

// Permission says whether packages may be installed.
type Permission struct{ Yes, DryRun bool }

// NewEngine returns the engine that the environment names. Before it installs anything it
// says what on the log, and unless it has a yes, asks on the terminal.
func NewEngine(ctx context.Context, store cache.Cache, log io.Writer, permission Permission) *engine.Engine {
	settings := engine.FromEnvironment(store)
	settings.Progress = log
	settings.Consent = func(question string) bool {
		switch {
		case permission.Yes && !permission.DryRun:
			fmt.Fprintln(log, question, "Yes.")
			return true
		case permission.DryRun || !term.IsTerminal(int(os.Stdin.Fd())):
			fmt.Fprintln(log, question, "Not now.")
			return false
		}
		fmt.Fprint(log, question, " [y/N] ")
		return agrees(ctx, os.Stdin)
	}
	return engine.New(ctx, settings)
}

func agrees(ctx context.Context, terminal io.Reader) bool {
	typed := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(terminal).ReadString('\n') // the end of input is a no
		typed <- line
	}()
	select {
	case line := <-typed:
		return slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(line)))
	case <-ctx.Done():
		return false
	}
}
