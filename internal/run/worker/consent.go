package worker

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/term"

	"github.com/isogloss/isogloss/internal/run/cache"
)

// Permission says whether packages may be installed.
type Permission struct{ Yes, DryRun bool }

// Asking returns the settings that the environment gives. Before anything is installed they
// say what on the log, and unless they have a yes, ask on the terminal.
func Asking(ctx context.Context, store cache.Cache, log io.Writer, permission Permission) Settings {
	settings := FromEnvironment(store)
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
	return settings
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
