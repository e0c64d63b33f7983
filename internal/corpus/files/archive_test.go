package files

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

func archiveOf(headers ...zip.FileHeader) files {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	for _, header := range headers {
		header.CRC32, header.CompressedSize64, header.UncompressedSize64 = crc32.ChecksumIEEE([]byte("a")), 1, 1
		member, _ := archive.CreateRaw(&header)
		_, _ = io.WriteString(member, "a")
	}
	archive.Close()
	return files{"t.zip": out.String()}
}

// withPath gives a name the Unicode Path field of APPNOTE 4.6.9.
func withPath(name, unicode string) zip.FileHeader {
	extra := binary.LittleEndian.AppendUint32([]byte{0x75, 0x70, byte(5 + len(unicode)), 0, 1}, crc32.ChecksumIEEE([]byte(name)))
	return zip.FileHeader{Name: name, Extra: append(extra, unicode...)}
}

func TestNamesInArchives(t *testing.T) {
	plain := zip.FileHeader{Name: "Bern/1.txt"}
	link := zip.FileHeader{Name: "Graz/1.txt"}
	link.SetMode(fs.ModeSymlink)
	dos := archiveOf(plain, zip.FileHeader{Name: "Malm\x94/1.txt"})
	checkDesigns(t, map[string]designCase{
		"unicode path":     {archiveOf(withPath("???/1.txt", "Уфа/1.txt"), withPath("???/2.txt", "Шуя/2.txt")), Options{}, "^Уфа|Шуя$"},
		"no encoding":      {dos, Options{}, "needs an encoding"},
		"its encoding":     {dos, Options{NameEncoding: "cp850"}, "^Bern|Malmö$"},
		"a backslash":      {archiveOf(plain, zip.FileHeader{Name: "\x95\x5c/1.txt"}), Options{NameEncoding: "shift_jis"}, "^Bern|表$"},
		"unmarked UTF-8":   {archiveOf(plain, zip.FileHeader{Name: "Malmo\u0308/1.txt"}), Options{}, "^Bern|Malmö$"},
		"lost letters":     {archiveOf(plain, zip.FileHeader{Name: "???/1.txt"}), Options{}, "lost its letters"},
		"one name twice":   {archiveOf(plain, plain), Options{}, "two files are named Bern/1.txt"},
		"a link":           {archiveOf(plain, link), Options{}, "1.txt is a link"},
		"steps to nowhere": {archiveOf(zip.FileHeader{Name: "../c/Bern/1.txt"}, zip.FileHeader{Name: "./c/./Graz/1.txt"}), Options{}, "^Bern|Graz$"},
		"LZMA":             {archiveOf(zip.FileHeader{Name: "Bern/1.txt", Method: 14}), Options{}, "t.zip: Bern/1.txt is packed by a method"},
	})
}

func TestAnArchiveIsSurveyedAsItsFolderIs(t *testing.T) {
	content := files{"c/a.txt": "a", "c/b.txt": "b", "c/c.txt": "c", "c/d.txt": "d", "c/disputed/x.txt": "x",
		"c/list.csv": "file,gender\na,F\nb,F\nc,M\nd,M\n"}
	for _, root := range []string{filepath.Join(content.write(t), "c"), files{"t.zip": content.zipped()}.root(t)} {
		found, err := Survey(Options{}, root)
		if err != nil {
			t.Fatal(err)
		}
		got := fmt.Sprint(outline(found.Corpus), named(found.Corpus.Disputed), found.Corpus.Warnings)
		if want := "[F: a F: b M: c M: d] [disputed/x.txt: x] []"; got != want {
			t.Errorf("%s: got %s", root, got)
		}
	}
}
