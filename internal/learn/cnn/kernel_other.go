//go:build !amd64 || purego

package cnn

var poolFilters, adamUpdate = poolPortable, adamPortable
