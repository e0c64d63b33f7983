//go:build !unix

package main

import "os"

const measurable = false

func peakOf(*os.ProcessState) float64 { return 0 }

func cpuSeconds() float64 { return 0 }
