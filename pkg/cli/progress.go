package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/isogloss/isogloss/pkg/run/schedule"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// newBar returns a progress bar that shows only on a terminal.
func newBar(w io.Writer, description string, total int64, options ...progressbar.Option) *progressbar.ProgressBar {
	return progressbar.NewOptions64(total, append(options, progressbar.OptionSetWriter(w),
		progressbar.OptionSetDescription(description), progressbar.OptionSetVisibility(isTerminal(w)),
		progressbar.OptionShowCount(), progressbar.OptionClearOnFinish(), progressbar.OptionSetWidth(20),
		progressbar.OptionThrottle(100*time.Millisecond))...)
}

func downloadProgress(w io.Writer) func(name string, bytes int64) io.WriteCloser {
	return func(name string, bytes int64) io.WriteCloser {
		fmt.Fprintf(w, "downloading %s\n", name)
		return newBar(w, "", bytes, progressbar.OptionShowBytes(true))
	}
}

// jobProgress returns the function to call as each job ends. Away from a terminal it
// prints a line now and then, so that a log shows that the run is alive.
func jobProgress(w io.Writer, total int) func(*schedule.Job) {
	bar := newBar(w, "tasks", int64(total))
	ended, lastLine := 0, time.Now()
	return func(job *schedule.Job) {
		_ = bar.Add(1) // progress that cannot be shown is no reason to stop
		if ended++; !isTerminal(w) && time.Since(lastLine) > 10*time.Second {
			fmt.Fprintf(w, "%d/%d %s\n", ended, total, job.Name)
			lastLine = time.Now()
		}
	}
}
