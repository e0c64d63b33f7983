//go:build !amd64 || purego

package word2vec

func accelerated() []kernels { return nil }
