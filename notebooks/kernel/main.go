// Command kernel is a Jupyter kernel for Go, with isogloss compiled in.
//
//	go run ./notebooks/kernel install             register it with Jupyter
//	go run ./notebooks/kernel execute FILE...     run notebooks and save their outputs
//
// Jupyter starts it as "kernel serve CONNECTION-FILE".
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/isogloss/isogloss/notebooks/kernel/jupyter"
)

const usage = `usage:
  kernel install                 copy this kernel to Jupyter's data folder and register it
  kernel execute NOTEBOOK...     run notebooks with this kernel and save their outputs in place
  kernel serve CONNECTION-FILE   what Jupyter calls`

func main() {
	stderr := os.Stderr // serve replaces it
	var err error
	switch args := os.Args[1:]; {
	case len(args) == 1 && args[0] == "install":
		err = installForUser()
	case len(args) > 1 && args[0] == "execute":
		err = executeNotebooks(args[1:])
	case len(args) == 2 && args[0] == "serve":
		err = serve(args[1])
	default:
		fmt.Fprintln(stderr, usage)
		os.Exit(2)
	}
	if err != nil {
		fmt.Fprintln(stderr, "kernel:", err)
		os.Exit(1)
	}
}

func serve(connectionFile string) error {
	connection, err := jupyter.ReadConnection(connectionFile)
	if err != nil {
		return err
	}
	kernel, err := jupyter.Listen(connection)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	language, err := newLanguage(ctx, kernel)
	if err != nil {
		return err
	}
	go onInterrupt(kernel.Interrupt)
	if os.Getenv("JPY_PARENT_PID") != "" {
		go onOrphaned(stop)
	}
	kernel.Serve(ctx, language)
	return nil
}

func onInterrupt(interrupt func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt)
	for range signals {
		interrupt()
	}
}

// onOrphaned keeps the kernel from outliving a Jupyter that was killed.
func onOrphaned(stop func()) {
	for parent := os.Getppid(); os.Getppid() == parent; {
		time.Sleep(time.Second)
	}
	stop()
}
