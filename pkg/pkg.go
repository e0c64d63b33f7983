// Package pkg carries the source of the library's packages, from which cache keys are
// made. A hash of the binary would not do: the notebook kernel shares the cache.
package pkg

import "embed"

// Source holds the Go files of every package in this folder.
//
//go:embed */*.go */*/*.go
var Source embed.FS
