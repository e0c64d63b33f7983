//go:build !amd64 || purego

package dense

var supported = []kernel{nil}

// Prefetch asks the processor to fetch some values that will soon be needed.
func Prefetch[T any]([]T) {}

func addFours(_, _, _ []float32) int { return 0 }

func gather(_, _ []float32, _ []int32, _ []float32) int { return 0 }

func scatter(_, _ []float32, _ []int32, _ []float32) int { return 0 }
