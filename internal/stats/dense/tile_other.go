//go:build !amd64 || purego

package dense

var supported = []kernel{nil}

// Prefetch asks the processor to fetch some values that will soon be needed.
func Prefetch[T any]([]T) {}

func addFours(_, _, _ []float32) int { return 0 }

func gather(*Strip, []Strip, []int32, []float32) int { return 0 }

func scatter(*Strip, []Strip, []int32, []float32) int { return 0 }
