//go:build !amd64 || purego

package embedding

const hasTiles = false

func tile(*float32, int, *float32, *float32, int) {}
