package worker

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/isogloss/isogloss/internal/run/subprocess"
)

const (
	maxAnswer = 64 << 20
	tailBytes = 2000
)

// refusal is an error that the engine reported. It can go on to the next request.
type refusal string

func (r refusal) Error() string { return string(r) }

// missingPackage is the embedded worker's report that its Python lacks something.
type missingPackage string

func (m missingPackage) Error() string { return string(m) }

// tail keeps the end of a program's error output, to show if it fails.
type tail struct{ text []byte }

func (t *tail) Write(p []byte) (int, error) {
	t.text = append(t.text, p...)
	t.text = t.text[max(0, len(t.text)-tailBytes):]
	return len(p), nil
}

func (t *tail) String() string {
	if text := strings.TrimSpace(strings.ToValidUTF8(string(t.text), "")); text != "" {
		return "; its last output was:\n" + text
	}
	return ""
}

type process struct {
	job     string
	cmd     *exec.Cmd
	life    context.Context
	kill    context.CancelFunc
	in      io.Writer
	out     *bufio.Scanner
	stderr  tail
	stopped bool
	scratch string // its temporary files, which it cannot remove when it is killed
}

func start(ctx context.Context, command []string, job string) (*process, error) {
	scratch, err := os.MkdirTemp("", "isogloss-engine-")
	if err != nil {
		return nil, err
	}
	p := &process{job: job, scratch: scratch}
	p.life, p.kill = context.WithCancel(ctx)
	p.cmd = subprocess.Command(p.life, command[0], command[1:]...)
	p.cmd.Stderr, p.cmd.Env = &p.stderr, append(os.Environ(), "TMPDIR="+scratch)
	in, inErr := p.cmd.StdinPipe()
	out, outErr := p.cmd.StdoutPipe()
	if err := cmp.Or(inErr, outErr, p.cmd.Start()); err != nil {
		p.stopped = true
		p.stop()
		return nil, fmt.Errorf("starting the worker for %s: %w", job, err)
	}
	p.in, p.out = in, bufio.NewScanner(out)
	p.out.Buffer(nil, maxAnswer)
	return p, nil
}

func (p *process) stop() {
	if !p.stopped {
		_ = p.cmd.Cancel()
		_ = p.cmd.Wait() // it was killed
		p.stopped = true
	}
	p.kill()
	_ = os.RemoveAll(p.scratch)
}

func (p *process) exchange(ctx context.Context, request, answer any, progress io.Writer) error {
	defer context.AfterFunc(ctx, p.kill)()
	// An engine that cannot be written to has ended, and may have said why.
	_ = json.NewEncoder(p.in).Encode(request)
	for p.out.Scan() {
		if final, err := decodeAnswer(p.out.Bytes(), answer, progress); final {
			return err
		}
	}
	if errors.Is(p.out.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("the engine's answer is longer than %d MiB", maxAnswer>>20)
	}
	if err := cmp.Or(ctx.Err(), p.life.Err()); err != nil {
		return err
	}
	return p.crash()
}

func decodeAnswer(line []byte, answer any, progress io.Writer) (final bool, err error) {
	var envelope struct{ Error, Missing, Progress string }
	if err = json.Unmarshal(line, &envelope); err == nil {
		switch {
		case envelope.Error != "":
			return true, refusal(envelope.Error)
		case envelope.Missing != "":
			return true, missingPackage(envelope.Missing)
		case envelope.Progress != "":
			fmt.Fprintln(progress, envelope.Progress)
			return false, nil
		}
		err = json.Unmarshal(line, answer)
	}
	if err != nil {
		err = fmt.Errorf("the engine wrote %.100q, which is no answer (%w); all else belongs on standard error", line, err)
	}
	return true, err
}

func (p *process) crash() error {
	defer time.AfterFunc(subprocess.Grace, p.kill).Stop()
	_ = p.cmd.Wait() // ProcessState has the cause
	_ = p.cmd.Cancel()
	p.stopped = true
	state := p.cmd.ProcessState.String()
	if state == "signal: killed" {
		state += ", perhaps for want of memory"
	}
	return fmt.Errorf("the worker for %s ended without an answer (%s). What it finished is kept, so run again to go on%s",
		p.job, state, &p.stderr)
}
