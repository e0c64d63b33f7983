package parallel

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"
	"golang.org/x/text/encoding/unicode"

	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/text/lang"
)

// Gap is a unit of a catalogue that has no translation yet.
type Gap struct {
	Line int
	// Source has XLIFF's inline elements as placeholders, which a translation must keep.
	Source string
	// SourceLanguage and TargetLanguage are those that the file states, if any.
	SourceLanguage, TargetLanguage string
	// Translation is for the caller to set. A gap without one stays as it is.
	Translation string

	// format escapes a translation for the program that fills in its placeholders.
	format func(source, translation string) (escaped string, fits bool)
}

// Takes reports whether a translation has the arguments that the gap's program will pass.
func (g *Gap) Takes(translation string) bool {
	if g.format == nil {
		return true
	}
	_, fits := g.format(g.Source, translation)
	return fits
}

// Wants reports whether a translation into the language will do for the gap.
func (g *Gap) Wants(language string) bool { return serves(g.TargetLanguage, language) }

// Catalogue is a PO or XLIFF file whose gaps can be filled, while every other byte stays.
type Catalogue struct {
	Gaps []*Gap

	name, text string
	xml        bool
	// charset is how the file was read, and declared what others will take it for:
	// ISO-8859-1 is read as Windows-1252, but has no œ.
	charset, declared encoding.Encoding
	charsetName       string
	newline           string
	// language is that of the translations, once it is known.
	language string
	edits    []edit
}

// edit replaces text[start:end] if one of its gaps has a translation.
type edit struct {
	start, end int
	gaps       []*Gap
	write      func() string
}

func (c *Catalogue) replace(start, end int, gaps []*Gap, write func() string) {
	c.edits = append(c.edits, edit{start, end, gaps, write})
}

// ReadCatalogue finds the gaps of a PO or XLIFF file. An empty encoding means the file's own.
func ReadCatalogue(path, encodingName string) (*Catalogue, error) {
	file := Text{Path: path, Encoding: encodingName}
	// The reader of pairs has the messages for a file that is none.
	if err := file.readFile(func(Pair) error { return nil }); err != nil {
		return nil, err
	}
	c := &Catalogue{name: path, xml: formatOf(path) == "xliff"}
	if err := file.withText(c.decode); err != nil {
		return nil, err
	}
	return c, c.find()
}

// Into names the language of the translations, which is noted where the file must state one and does not.
// It finds the gaps anew, since a template's plural forms depend on it.
func (c *Catalogue) Into(language string) error {
	c.language = cmp.Or(codeOf(language), language)
	if !wellFormedTag.MatchString(lang.Tag(c.language)) {
		return fmt.Errorf("%q is no language tag; write it as in fr, pt-BR or sr@latin", language)
	}
	return c.find()
}

// wellFormedTag is the type language of XML Schema.
var wellFormedTag = regexp.MustCompile(`^[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*$`)

func (c *Catalogue) find() error {
	c.Gaps, c.edits = nil, nil
	text, err := textfile.NewReader(strings.NewReader(c.text), c.name, "utf-8")
	if err != nil {
		return err
	}
	if c.xml {
		return c.findInXLIFF(text)
	}
	return c.findInPO(text)
}

func (c *Catalogue) decode(reader *textfile.Reader, encodingName string) error {
	raw, err := os.ReadFile(c.name)
	if err != nil {
		return err
	}
	if encodingName == "" && c.xml {
		encodingName = textfile.DeclaredEncoding(raw)
	}
	text, err := io.ReadAll(reader)
	c.text = string(text)
	c.newline = lineEnding(c.text)
	c.charset, _ = htmlindex.Get(cmp.Or(encodingName, "utf-8")) // the file opened in it
	if c.declared, _ = ianaindex.IANA.Encoding(encodingName); c.declared == nil {
		c.declared = c.charset
	}
	for mark, charset := range map[string]encoding.Encoding{
		"\ufeff": unicode.UTF8BOM, "\xff\xfe": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "\xfe\xff": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		if bytes.HasPrefix(raw, []byte(mark)) {
			c.charset, c.declared = charset, unicode.UTF8
		}
	}
	c.charsetName, _ = ianaindex.MIME.Name(c.declared)
	c.charsetName = strings.ToUpper(cmp.Or(c.charsetName, encodingName))
	return err
}

// lineEnding returns a text's own.
func lineEnding(text string) string {
	switch first, _, found := strings.Cut(text, "\n"); {
	case !found && strings.Contains(first, "\r"):
		return "\r"
	case strings.HasSuffix(first, "\r"):
		return "\r\n"
	}
	return "\n"
}

// Filled returns the file in its own encoding, with the translations marked for review.
func (c *Catalogue) Filled() ([]byte, error) {
	slices.SortStableFunc(c.edits, func(a, b edit) int { return a.start - b.start })
	var out strings.Builder
	at := 0
	for _, e := range c.edits {
		if !slices.ContainsFunc(e.gaps, func(g *Gap) bool { return g.Translation != "" }) {
			continue
		}
		text, err := c.encode(e.write(), c.declared)
		if err == nil {
			text, err = c.declared.NewDecoder().String(text)
		}
		if err != nil {
			return nil, err
		}
		out.WriteString(c.text[at:e.start] + text)
		at = e.end
	}
	out.WriteString(c.text[at:])
	data, err := c.encode(out.String(), c.charset)
	return []byte(data), err
}

func (c *Catalogue) encode(text string, charset encoding.Encoding) (string, error) {
	encoder := charset.NewEncoder()
	if c.xml {
		encoder = encoding.HTMLEscapeUnsupported(encoder)
	}
	data, err := encoder.String(text)
	if err != nil {
		return "", fmt.Errorf("%s: its charset cannot hold the translations; convert the file with msgconv -t UTF-8, and translate that", c.name)
	}
	return data, nil
}
