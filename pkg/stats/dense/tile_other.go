//go:build !amd64 || purego

package dense

var supported = []kernel{nil}

// Prefetch asks the processor to fetch a vector that will soon be needed.
func Prefetch([]float32) {}
