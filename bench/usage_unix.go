//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
	"time"
)

const measurable = true

// peakOf returns a finished process's peak resident size, in megabytes.
func peakOf(state *os.ProcessState) float64 {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" {
		peak /= 1024
	}
	return peak
}

// cpuSeconds returns what this process has used so far.
func cpuSeconds() float64 {
	var used syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &used) // it fails only for a wrong argument
	return time.Duration(used.Utime.Nano() + used.Stime.Nano()).Seconds()
}
