package files

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/corpus/formats"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/text/lang"
	"github.com/isogloss/isogloss/pkg/corpus"
)

// overview lists a folder or an archive, and returns how many folders all its files share. A fault shows when it is listed again.
func (o *Options) overview(root string) (files []*file, shared int) {
	look := &reading{Options: *o}
	defer look.close()
	files, _ = look.listRoot(Root{Path: root}, "")
	for len(files) > 0 && !slices.ContainsFunc(files, func(f *file) bool {
		return len(f.folders) == shared || f.folders[shared] != files[0].folders[shared]
	}) {
		shared++
	}
	return files, shared
}

// findDisputed returns the folders of a corpus whose names say that their texts are disputed.
func (o *Options) findDisputed(root string) (roots []Root) {
	files, shared := o.overview(root)
	for _, f := range files {
		if slices.Contains([]string{"disputed", "unsigned", "questioned"}, strings.ToLower(formats.Item(f.folders, shared))) {
			roots = append(roots, Root{Path: filepath.Join(root, filepath.Join(f.folders[:shared+1]...))})
		}
	}
	return slices.Compact(roots)
}

// textTables returns the roots of a folder whose .txt files are tables, or nil. Names of the
// form label_title are those of documents, such as transcripts with a tab after each speaker.
func textTables(dir string, files []*file) []Root {
	tabular := slices.DeleteFunc(slices.Clone(files), func(f *file) bool { return !f.isTabular() })
	for _, f := range tabular {
		f.part = partInName(f.Stem())
	}
	if roots := partRoots(dir, tabular); len(roots) > 1 {
		return roots
	}
	titled := func(f *file) bool { return strings.Contains(f.Stem(), "_") && f.part == corpus.Unassigned }
	if len(tabular) < len(files) || slices.ContainsFunc(files, titled) {
		return nil
	}
	return []Root{{Path: dir}}
}

// isTabular reports whether a plain text's first lines all have the same number of tabs.
func (f *file) isTabular() bool {
	const sampled = 100
	if f.Format.Name != "text" || len(f.folders) > 0 {
		return false
	}
	return f.WithText(func(text *textfile.Reader) error {
		tabs, lines := 0, 0
		for lines < sampled && text.Scan() {
			if line := text.Text(); strings.TrimSpace(line) != "" {
				count := strings.Count(line, "\t")
				if count == 0 || line[0] == '\t' || lines > 0 && count != tabs {
					return errors.ErrUnsupported
				}
				tabs, lines = count, lines+1
			}
		}
		if lines < 2 {
			return errors.ErrUnsupported
		}
		return nil
	}) == nil
}

// findMetadata returns the table, inside a folder or beside it, that names most of its
// documents, and at least half.
func (o *Options) findMetadata(root string) (best []*Metadata) {
	files, shared := o.overview(root)
	var records []record
	var tables []string
	const largest, mostTried = 16 << 20, 20
	consider := func(path string, size int64) {
		if kind, _ := new(reading).formatOf(path, false); kind.Table && kind.Name != "jsonl" && size <= largest && len(tables) < mostTried {
			tables = append(tables, path)
		}
	}
	for _, f := range files {
		if !f.Format.Table {
			records = append(records, record{file: f})
		} else if len(f.folders) <= shared {
			consider(f.Path, f.Size)
		}
	}
	inside := len(tables)
	beside, _ := os.ReadDir(filepath.Join(root, "..")) // what cannot be listed or read is no table of theirs
	if textTables(root, files) != nil && slices.ContainsFunc(files, func(f *file) bool { return f.part != corpus.Unassigned }) {
		beside = nil // a shared task's files hold their own fields
	}
	for _, entry := range beside {
		if info, err := entry.Info(); err == nil && !isClutter(entry.Name(), false) {
			consider(filepath.Join(root, "..", entry.Name()), info.Size())
		}
	}
	most := max(1, (len(records)-1)/2)
	for i := 0; i < len(tables) && len(records) > 1; i++ {
		candidate := &Metadata{Path: tables[i], Encoding: o.Encoding}
		table, err := candidate.read(o)
		if err != nil {
			continue
		}
		column, matched, _ := table.bestKey(records, func(rec *record) []string { return new(reading).names(rec, "") })
		if matched > most && (i < inside || table.describes(records, column)) {
			best, most, candidate.Key = []*Metadata{candidate}, matched, table.names[column]
		}
	}
	return best
}

// describes reports whether a table is about some documents, and no list of all files around
// them: they take half of its rows, or a column sorts them into classes. A table with texts
// of its own is another corpus, whose row numbers fit the files' by chance.
func (t *metadataTable) describes(records []record, key int) bool {
	r := &reading{records: slices.Clone(records), tables: []*metadataTable{t}}
	if t.key = key; r.join(t) != nil {
		return false
	}
	const longestName = 50
	if slices.ContainsFunc(t.names, func(name string) bool {
		return formats.RoleOf(name) == formats.TextRole && r.column(name).Length > longestName
	}) {
		return false
	}
	return 2*len(records) >= len(t.rows) || slices.ContainsFunc(t.names, func(name string) bool { return r.column(name).repeats() })
}

// fullestVersion returns the largest of some folders that hold the same texts, as ELTeC's
// levels of encoding do, or "" if the folders hold different texts.
func fullestVersion(records []record) string {
	folderOf, sizes, repeated := map[*metadataRow]string{}, map[string]int{}, false
	for _, rec := range records {
		folder, _, nested := strings.Cut(rec.file.Name, "/")
		if rec.metadata == nil || !nested || rec.file.Member != nil || rec.file.part != corpus.Unassigned {
			continue
		}
		repeated = repeated || cmp.Or(folderOf[rec.metadata[0]], folder) != folder
		folderOf[rec.metadata[0]] = folder
		sizes[folder]++
	}
	fullest := ""
	for folder, size := range sizes {
		if repeated && cmp.Or(size-sizes[fullest], strings.Compare(fullest, folder)) > 0 {
			fullest = folder
		}
	}
	return fullest
}

// findLanguage returns the code that most files have for an extension, as those of parallel corpora do, or "".
func (o Options) findLanguage(roots []Root) (best string) {
	o.Format = "text" // lists the files of any extension
	counts := map[string]int{}
	for _, root := range roots {
		files, _ := o.overview(root.Path)
		for _, f := range files {
			code := strings.TrimPrefix(textfile.Ext(f.Name), ".")
			if _, known := formats.Of("", textfile.Ext(f.Name)); known {
				code = ""
			} else if len(code) != 2 || lang.Name(code) == code {
				continue
			}
			if counts[code]++; counts[code] > counts[best] {
				best = code
			}
		}
	}
	if counts[best] < 2 {
		return ""
	}
	return best
}
