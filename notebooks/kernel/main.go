// Command kernel is isogloss with its kernel commands at the top, so that a checkout can say
//
//	go run ./notebooks/kernel install             register the kernel with Jupyter
//	go run ./notebooks/kernel execute FILE...     run notebooks and save their outputs
package main

import (
	"os"
	"slices"

	"github.com/isogloss/isogloss/configs"
	"github.com/isogloss/isogloss/experiments"
	"github.com/isogloss/isogloss/notebooks/kernel/command"
	"github.com/isogloss/isogloss/pkg/cli"
)

func main() {
	if len(os.Args) == 1 || slices.Contains([]string{"install", "execute", "serve"}, os.Args[1]) {
		os.Args = slices.Insert(os.Args, 1, "kernel")
	}
	os.Exit(cli.Main(experiments.Program(configs.Files), command.Kernel(), command.Notebook()))
}
