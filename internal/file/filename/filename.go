// Package filename chooses names that mean the same on Linux, macOS and Windows, so that a folder
// can be written on any of them and copied to the others.
package filename

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// longest leaves room, within the 255 bytes of a name, for a hash and extensions.
const longest = 200

var (
	// device matches the names that Windows keeps for devices, with any extension.
	device = regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)
	// forbidden matches what Windows refuses in a name, or drops from its end.
	forbidden = regexp.MustCompile(`[<>:"\\|?*\x00-\x1f]|[. ]$`)
)

// Hash returns the ending that keeps a changed name apart from others.
func Hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("_%x", sum[:4])
}

// Portable returns a name as it is if every system takes it, and else one like it with a hash.
func Portable(name string) string {
	if len(name) > longest || device.MatchString(name) || forbidden.MatchString(name) {
		return respell(name)
	}
	return name
}

// respell puts the hash before the extensions, so that files which share a stem go on sharing one.
func respell(name string) string {
	stem, _, _ := strings.Cut(name, ".")
	short := strings.ToValidUTF8(stem[:min(len(stem), longest-20)], "")
	return forbidden.ReplaceAllString(short+Hash(stem)+name[len(stem):], "-")
}

// Folder holds the names that are taken in one folder.
type Folder map[string]bool

// Take returns the portable name, with a hash if macOS or Windows would mistake it for one that is taken:
// neither tells letter cases apart, nor macOS the two ways to write é.
func (f Folder) Take(name string) string {
	name = Portable(name)
	for f[fold(name)] {
		name = respell(name)
	}
	f[fold(name)] = true
	return name
}

// fold goes through upper case as Windows does, for which the dotless ı is an I.
func fold(name string) string { return norm.NFD.String(cases.Fold().String(strings.ToUpper(name))) }
