//go:build !linux && !darwin

package memory

func physical() Size { return Unlimited }
