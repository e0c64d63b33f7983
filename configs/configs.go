// Package configs embeds the shipped specs and the files that they draw on.
package configs

import "embed"

// Files holds the specs, and beneath them data set manifests, published figures,
// word lists and register rules.
//
//go:embed *.yaml */*
var Files embed.FS
