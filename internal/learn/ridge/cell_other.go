//go:build !amd64 || purego

package ridge

var gather, scatter = plainGather, plainScatter
