// Package internal carries the source of the packages beneath it, as package pkg does for its own.
package internal

import "embed"

// Source holds the Go and assembly files of every package in this folder.
//
//go:embed */*.go */*/*.go */*/*.s
var Source embed.FS
