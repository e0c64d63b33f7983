//go:build !linux && !darwin && !windows

package memory

func physical() Size { return Unlimited }
