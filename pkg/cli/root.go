// Package cli is the isogloss command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/spec"
	"github.com/isogloss/isogloss/pkg/study"
)

func commands(program study.Program) []*cobra.Command {
	return []*cobra.Command{
		runCommand(program),
		initCommand(program),
		exportCommand(program),
		tagCommand(),
		trainTaggerCommand(),
		registerCommand(program),
		scoreCommand(program),
		translateCommand(program),
		predictCommand(program),
		diffCommand(),
		packCommand(program),
		rerunCommand(program),
		schemaCommand(program),
		cacheCommand(program),
	}
}

// errFinding ends a command that has printed a finding, with exit status 1.
var errFinding = errors.New("finding")

// wrongCall returns an error that ends the command with exit status 2.
func wrongCall(format string, args ...any) error {
	return &spec.Error{Message: fmt.Sprintf(format, args...)}
}

// Main runs the process's command line, with any commands added, and returns its exit status.
func Main(program study.Program, added ...*cobra.Command) int {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // listening would undo nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	return Execute(ctx, program, os.Args[1:], os.Stdout, os.Stderr, added...)
}

// Execute runs a command line. It returns 0 for success, 1 for a failed run or a
// finding, and 2 for a wrong call or spec.
func Execute(ctx context.Context, program study.Program, args []string, stdout, stderr io.Writer, added ...*cobra.Command) int {
	root := &cobra.Command{
		Use:           "isogloss",
		Short:         "Reproducible experiments on language varieties",
		Version:       results.Release,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	called := false
	for _, command := range append(commands(program), added...) {
		noteCall(command, &called)
		root.AddCommand(command)
	}
	root.SetArgs(append([]string{}, args...)) // cobra takes nil to mean os.Args
	root.SetOut(stdout)
	root.SetErr(stderr)
	command, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, errFinding):
		return 1
	case ctx.Err() != nil:
		fmt.Fprintln(stderr, "isogloss: interrupted; finished work is kept, and the same command resumes")
		return 1
	case !called:
		fmt.Fprintf(stderr, "isogloss: %v\nSee '%s --help'.\n", err, command.CommandPath())
		return 2
	}
	fmt.Fprintln(stderr, "isogloss:", err)
	if _, wrong := errors.AsType[*spec.Error](err); wrong {
		return 2
	}
	return 1
}

// noteCall tells a command's own errors from those that cobra finds in the call.
func noteCall(command *cobra.Command, called *bool) {
	if run := command.RunE; run != nil {
		command.RunE = func(command *cobra.Command, args []string) error {
			*called = true
			return run(command, args)
		}
	}
	for _, child := range command.Commands() {
		noteCall(child, called)
	}
}
