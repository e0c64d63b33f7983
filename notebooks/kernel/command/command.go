// Package command holds the commands "isogloss kernel" and "isogloss notebook".
package command

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/isogloss/isogloss/notebooks/kernel/jupyter"
)

// Kernel returns the command that installs and runs the Jupyter kernel.
func Kernel() *cobra.Command {
	kernel := &cobra.Command{Use: "kernel", Short: "Install the Jupyter kernel for Go, or run notebooks with it", Args: cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error { return c.Help() }}
	kernel.AddCommand(&cobra.Command{
		Use: "install", Short: "Copy this program to Jupyter's data folder, and register it as a kernel", Args: cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			dir, err := installForUser(c.Context())
			if err == nil {
				fmt.Fprintf(c.OutOrStdout(), "Installed the kernel %q in %s\n", displayName, dir)
			}
			return err
		},
	}, &cobra.Command{
		Use: "execute NOTEBOOK...", Short: "Run notebooks with this kernel, and save their outputs in place", Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error { return executeNotebooks(paths) },
	}, &cobra.Command{
		Use: "serve CONNECTION-FILE", Short: "What Jupyter calls", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return serve(args[0]) },
	})
	return kernel
}

// serve does without the command's context, since an interrupt is to stop only a cell.
func serve(connectionFile string) error {
	connection, err := jupyter.ReadConnection(connectionFile)
	if err != nil {
		return err
	}
	kernel, err := jupyter.Listen(connection)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	language, err := newLanguage(ctx, kernel)
	if err != nil {
		return err
	}
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	go func() {
		for range signals {
			kernel.Interrupt()
		}
	}()
	if os.Getenv("JPY_PARENT_PID") != "" {
		go onOrphaned(stop)
	}
	kernel.Serve(ctx, language)
	return nil
}

// onOrphaned keeps the kernel from outliving a Jupyter that was killed.
func onOrphaned(stop func()) {
	if runtime.GOOS == "windows" { // which gives an orphan no new parent, but lets it wait for the old
		if parent, err := os.FindProcess(os.Getppid()); err == nil {
			_, _ = parent.Wait()
			stop()
		}
		return
	}
	for parent := os.Getppid(); os.Getppid() == parent; {
		time.Sleep(time.Second)
	}
	stop()
}
