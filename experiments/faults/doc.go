// Package faults tests what only a real process shows: being killed or interrupted,
// a full disk, damaged files, several runs at once, and a Slurm cluster.
// It holds tests alone.
package faults
