package subprocess

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"
)

// TestMain plays a program that starts a helper, the helper, and the helper's own child. All share one output.
func TestMain(m *testing.M) {
	self, _ := os.Executable()
	switch os.Args[len(os.Args)-1] {
	case "program":
		ctx, cancel := context.WithCancel(context.Background())
		helper := Command(ctx, self, "helper")
		helper.Stdout = os.Stdout
		_ = helper.Start()
		_, _ = io.Copy(io.Discard, os.Stdin)
		cancel()
		_ = helper.Wait()
	case "helper":
		child := exec.Command(self, "child")
		child.Stdout = os.Stdout
		_ = child.Run()
	case "child":
		fmt.Println("started")
		time.Sleep(time.Minute)
		fmt.Println("outlived")
	default:
		os.Exit(m.Run())
	}
}

func TestAHelpersChildDoesNotOutliveTheProgram(t *testing.T) {
	self, _ := os.Executable()
	program := exec.Command(self, "program")
	in, _ := program.StdinPipe()
	pipe, _ := program.StdoutPipe()
	if err := program.Start(); err != nil {
		t.Fatal(err)
	}
	out := bufio.NewReader(pipe)
	first, _ := out.ReadString('\n')
	_ = in.Close()
	rest, _ := io.ReadAll(out)
	if err := program.Wait(); err != nil || first+string(rest) != "started\n" {
		t.Errorf("got %q and %v", first+string(rest), err)
	}
}
