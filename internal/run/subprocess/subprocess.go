// Package subprocess starts programs that Ctrl-C does not reach, so that the caller
// decides when they end.
package subprocess

import (
	"context"
	"os/exec"
	"time"
)

// Grace is how long a program that is ending may keep its output open.
const Grace = 2 * time.Second

// Command returns a command in a process group of its own. It is killed when the context
// ends. So are its children: at once on Unix, and on Windows when this process ends.
func Command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.WaitDelay = Grace
	setGroup(cmd)
	return cmd
}
