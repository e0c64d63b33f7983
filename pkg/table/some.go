package table

import (
	"fmt"
	"strings"
)

// Some lists at most so many names, and counts the others.
func Some(names []string, most int) string {
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
