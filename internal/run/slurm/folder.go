package slurm

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/tphakala/simd/cpu"
)

// Folders starts the path, in the cache, of each run's orders and logs.
// Sixteen hexadecimal digits follow.
const Folders = "slurm/isogloss-"

// script takes its command as arguments, so that no text of the user's is ever shell code.
const script = "#!/bin/sh\nexec \"$@\"\n"

// prepare copies this program to where the nodes see it: `go run` leaves it on the
// login node's own disk, and an upgrade may replace it while jobs wait.
func (s *sweep) prepare(ctx context.Context) (err error) {
	if s.arraySize, err = s.arrayLimit(ctx); err != nil {
		return err
	}
	s.folder = filepath.Join(s.graph.Cache.Dir, fmt.Sprintf("%s%016x", Folders, rand.Uint64()))
	s.client = client{name: filepath.Base(s.folder), environment: []string{"ISOGLOSS_CACHE=" + s.graph.Cache.Dir}}
	if !cpu.X86.AVX512F { // newer nodes must round as this one does
		s.environment = append(s.environment, "SIMD_DISABLE=avx512,"+os.Getenv("SIMD_DISABLE"))
	}
	if err := os.MkdirAll(s.folder, 0o777); err != nil {
		return err
	}
	args, err := s.Arguments(s.folder)
	if err != nil {
		return err
	}
	s.command = append([]string{filepath.Join(s.folder, "job.sh"), s.program()}, args...)
	if err := os.WriteFile(s.command[0], []byte(script), 0o666); err != nil {
		return err
	}
	return copyExecutable(s.program())
}

func (s *sweep) program() string { return filepath.Join(s.folder, "isogloss") }

func copyExecutable(to string) error {
	from, err := os.Executable()
	if err != nil {
		return err
	}
	program, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, program, 0o777)
}

// tidy keeps the logs of a run in which something failed. What it cannot remove,
// `isogloss cache trim` will.
func (s *sweep) tidy() {
	if len(s.failed) > 0 {
		_ = os.Remove(s.program())
	} else if s.folder != "" {
		_ = os.RemoveAll(s.folder)
	}
}
