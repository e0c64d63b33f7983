package files

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/isogloss/isogloss/internal/corpus/formats"
	"github.com/isogloss/isogloss/internal/file/packed"
	"github.com/isogloss/isogloss/internal/file/textfile"
)

// members lists a zip archive, or a folder or a file inside it, as walk does what it unpacks to.
func (r *reading) members(name, inside string) ([]*file, error) {
	archive, err := packed.OpenArchive(name)
	if err != nil {
		return nil, err
	}
	r.archives = append(r.archives, archive)
	steps, err := r.memberPaths(archive.File)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	var files []*file
	var wanted []*zip.File
	inside, apart := norm.NFC.String(inside), r.apartIn(name, inside)
	depth := len(strings.FieldsFunc(inside, func(r rune) bool { return r == '/' }))
	byPath := func(a, b *zip.File) int { return slices.Compare(steps[a], steps[b]) }
	for _, member := range slices.SortedStableFunc(slices.Values(archive.File), byPath) {
		full, last := strings.Join(steps[member], "/"), len(steps[member])-1
		if !within(full, inside) || slices.ContainsFunc(apart, func(other string) bool { return within(full, other) }) {
			continue
		}
		folders, base := steps[member][min(last, depth):last], steps[member][last]
		if base == "" || isClutter(base, false) || slices.ContainsFunc(folders, func(folder string) bool { return isClutter(folder, true) }) {
			continue
		}
		found := formats.File{Path: filepath.Join(name, full), Member: member, Size: int64(member.UncompressedSize64)}
		files = r.add(files, &file{File: found}, folders, base)
	}
	for _, f := range files {
		if f.Member.Mode()&fs.ModeSymlink != 0 {
			return nil, fmt.Errorf("%s is a link, and holds no text; pack the file that it leads to", f.Path)
		}
		wanted = append(wanted, f.Member)
	}
	if err := packed.Text.Check(wanted...); err != nil {
		return nil, fmt.Errorf("%s: %w", name, packed.Advised(err))
	}
	return files, nil
}

func within(name, folder string) bool { return folder == "" || strings.HasPrefix(name+"/", folder+"/") }

// apartIn returns what lies inside a folder of an archive and is not among its texts.
func (r *reading) apartIn(archive, folder string) (apart []string) {
	for _, other := range r.setApart() {
		outside, inside := packed.Split(other)
		if inside = norm.NFC.String(inside); sameFile(outside, archive) && !within(folder, inside) {
			apart = append(apart, inside)
		}
	}
	return apart
}

func (r *reading) memberPaths(members []*zip.File) (map[*zip.File][]string, error) {
	decode, err := textfile.Decoder(r.NameEncoding)
	if err != nil {
		return nil, err
	}
	steps, taken := map[*zip.File][]string{}, map[string]bool{}
	names, legacy := packed.Names(members)
	for i, name := range names {
		if legacy[i] {
			name = decode(name)
		}
		if legacy[i] && r.NameEncoding == "" || strings.ContainsRune(name, '\ufffd') {
			return nil, fmt.Errorf("the name %+q is not marked as UTF-8, and needs an encoding; "+
				"give that of the computer which packed it with the key "+
				"`name-encoding`, such as cp850 (western Europe), cp437 (US), cp852, cp866, shift_jis or gbk, or unpack it there", names[i])
		}
		// As unzip does, drop the steps that lead nowhere or out of the archive.
		folder, base := path.Split(norm.NFC.String(strings.ReplaceAll(name, `\`, "/")))
		name = strings.TrimLeft(path.Join("/", folder)+"/"+base, "/")
		switch steps[members[i]] = strings.Split(name, "/"); {
		case len(steps[members[i]]) > MaxFolderDepth+1:
			return nil, fmt.Errorf("folders are nested deeper than the limit of %d", MaxFolderDepth)
		case strings.Contains(name, "??"):
			return nil, fmt.Errorf("the name %q lost its letters when it was packed; "+
				"pack the files again with a program that writes UTF-8 names", name)
		case taken[name] && base != "":
			return nil, fmt.Errorf("two files are named %s; unpack the archive, or pack it again", name)
		}
		taken[name] = true
	}
	return steps, nil
}
