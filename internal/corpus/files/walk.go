package files

import (
	"archive/zip"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"github.com/isogloss/isogloss/internal/file/packed"
	"github.com/isogloss/isogloss/internal/file/textfile"
)

// MaxFolderDepth is how deep folders may be nested. It also ends a loop of links.
const MaxFolderDepth = 32

func (r *reading) walk(dir string, folders []string, apart []os.FileInfo) ([]*file, error) {
	if len(folders) > MaxFolderDepth {
		return nil, fmt.Errorf("%s: folders are nested deeper than the limit of %d; is there a loop of links?", dir, MaxFolderDepth)
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var files []*file
	for _, entry := range entries {
		full, base := filepath.Join(dir, entry.Name()), norm.NFC.String(entry.Name())
		if isClutter(base, entry.IsDir()) {
			continue
		}
		info, err := os.Stat(full)
		switch {
		case err != nil:
			return nil, err
		case slices.ContainsFunc(apart, func(other os.FileInfo) bool { return os.SameFile(info, other) }):
		case info.Mode().IsRegular():
			files = r.add(files, &file{path: full, size: info.Size()}, folders, base)
		case info.IsDir() && !isResults(full):
			found, err := r.walk(full, append(slices.Clip(folders), base), apart)
			if err != nil {
				return nil, err
			}
			files = append(files, found...)
		}
	}
	return files, nil
}

// add appends a file that lies in some folders, if its format is known.
func (r *reading) add(files []*file, f *file, folders []string, base string) []*file {
	var known bool
	f.name, f.folders = path.Join(path.Join(folders...), base), folders
	if f.format, known = r.formatOf(base, false); !known {
		r.losses.add("Files left out for their format", f.name)
		return files
	}
	return append(files, f)
}

// members lists a zip archive as walk does the folder that it unpacks to.
func (r *reading) members(name string) ([]*file, error) {
	archive, err := packed.OpenArchive(name)
	if err != nil {
		return nil, err
	}
	r.archives = append(r.archives, archive)
	steps := map[*zip.File][]string{}
	for _, member := range archive.File {
		steps[member] = strings.Split(memberName(member), "/")
	}
	var files []*file
	var wanted []*zip.File
	for _, member := range slices.SortedStableFunc(slices.Values(archive.File), func(a, b *zip.File) int { return slices.Compare(steps[a], steps[b]) }) {
		last := len(steps[member]) - 1
		folders, base := steps[member][:last], steps[member][last]
		if last > MaxFolderDepth {
			return nil, fmt.Errorf("%s: folders are nested deeper than the limit of %d", name, MaxFolderDepth)
		}
		if base == "" || isClutter(base, false) || slices.ContainsFunc(folders, func(folder string) bool { return isClutter(folder, true) }) {
			continue
		}
		files = r.add(files, &file{path: name + "/" + memberName(member), member: member, size: int64(member.UncompressedSize64)}, folders, base)
	}
	for _, f := range files {
		wanted = append(wanted, f.member)
	}
	if err := packed.Text.Check(wanted...); err != nil {
		return nil, fmt.Errorf("%s: %w", name, packed.Advised(err))
	}
	return files, nil
}

// memberName returns a member's path. One that is no UTF-8 is in the format's old code page.
func memberName(member *zip.File) string {
	name := member.Name
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name) // every byte has a character
	}
	return strings.TrimPrefix(norm.NFC.String(strings.ReplaceAll(name, `\`, "/")), "./")
}

// isClutter reports whether a file or folder inside a corpus is no part of it, as a spec is not.
func isClutter(name string, isFolder bool) bool {
	return packed.IsClutter(name, isFolder) || textfile.Ext(name) == ".yaml" || textfile.Ext(name) == ".yml"
}

func isResults(dir string) bool {
	_, noManifest := os.Stat(filepath.Join(dir, "manifest.json"))
	_, noSpec := os.Stat(filepath.Join(dir, "spec.yaml"))
	return noManifest == nil && noSpec == nil
}
