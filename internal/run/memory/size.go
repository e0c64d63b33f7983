// Package memory reads and writes amounts of bytes, and measures this process and its machine.
package memory

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Size is a number of bytes. It can be the value of a flag.
type Size int64

// The units go in steps of 1024, as Slurm's do.
const (
	KB Size = 1 << (10 * (iota + 1))
	MB
	GB
	TB
)

// Parse reads an amount such as 8GB, 500m or "1.5 GiB". Only zero needs no unit.
func Parse(text string) (Size, error) {
	upper := strings.ToUpper(strings.TrimSpace(text))
	number := strings.TrimRight(upper, "KMGTIB")
	units := map[string]Size{"B": 1}
	for i, letter := range []string{"K", "M", "G", "T"} {
		unit := KB << (10 * i)
		units[letter], units[letter+"B"], units[letter+"IB"] = unit, unit, unit
	}
	value, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	unit := units[upper[len(number):]]
	if bytes := value * float64(unit); err == nil && (unit > 0 || upper == "0") && bytes >= 0 && bytes < 1<<60 {
		return Size(math.Round(bytes)), nil
	}
	return 0, fmt.Errorf("%q is no size; write a number and a unit, as in 500MB or 1.5GB", text)
}

// String rounds to a tenth of the largest unit that fits.
func (s Size) String() string {
	for i, name := range []string{"TB", "GB", "MB", "KB"} {
		if unit := TB >> (10 * i); s >= unit {
			return strings.TrimSuffix(fmt.Sprintf("%.1f", float64(s)/float64(unit)), ".0") + " " + name
		}
	}
	if s == 0 {
		return "0" // which a flag's help takes for no default
	}
	return fmt.Sprintf("%d B", int64(s))
}

// Set implements pflag.Value.
func (s *Size) Set(text string) (err error) {
	*s, err = Parse(text)
	return err
}

// Type implements pflag.Value.
func (*Size) Type() string { return "size" }
