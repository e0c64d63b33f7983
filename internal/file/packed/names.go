package packed

import (
	"archive/zip"
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"
)

// Split parts a path that leads into an archive, such as texts.zip/disputed. Any other path has nothing inside.
func Split(name string) (archive, inside string) {
	for dir := filepath.Clean(name); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if !IsArchive(dir) {
			continue
		}
		if info, err := os.Stat(dir); err == nil && info.Mode().IsRegular() && dir != filepath.Clean(name) {
			inside, _ = filepath.Rel(dir, name) // the one starts with the other
			return dir, filepath.ToSlash(inside)
		}
	}
	return name, ""
}

// Names returns the members' names, and for each whether it is in a code page that the archive does not name.
//
// The archivers of macOS and Linux write UTF-8 without marking it. Names in a code page are next to never all
// valid UTF-8, so such an archive is taken at its word.
func Names(members []*zip.File) (names []string, legacy []bool) {
	const markedUTF8 = 1 << 11
	for _, member := range members {
		name, given := unicodePath(member)
		names, legacy = append(names, name), append(legacy, !given && member.Flags&markedUTF8 == 0 && member.NonUTF8)
	}
	if !slices.ContainsFunc(names, func(name string) bool { return !utf8.ValidString(name) }) {
		clear(legacy)
	}
	return names, legacy
}

// unicodePath prefers Info-ZIP's Unicode Path field (APPNOTE 4.6.9), unless the member was renamed after it was written.
func unicodePath(member *zip.File) (name string, given bool) {
	const id, header = 0x7075, 4
	for extra := member.Extra; len(extra) >= header; {
		size := min(int(binary.LittleEndian.Uint16(extra[2:])), len(extra)-header)
		field := extra[header : header+size]
		isPath := binary.LittleEndian.Uint16(extra) == id && size > 5 && field[0] == 1
		if isPath && binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(member.Name)) {
			return string(field[5:]), true
		}
		extra = extra[header+size:]
	}
	return member.Name, false
}
