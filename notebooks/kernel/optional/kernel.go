//go:build !nokernel

// Package optional gives a program the notebook commands, unless it is built with the tag nokernel.
// The kernel's interpreter relies on Go's internals, so a new release of Go may break it.
package optional

import (
	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/notebooks/kernel/command"
)

// Commands returns "kernel" and "notebook".
func Commands() []*cobra.Command { return []*cobra.Command{command.Kernel(), command.Notebook()} }
