package formats

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/isogloss/isogloss/internal/file/packed"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/file/xmlfile"
)

// readWord reads the body of a .docx file (ECMA-376) as Word shows it, with its tracked changes
// accepted. Headers, notes and comments lie in other parts of the file, and text boxes are passed over.
func (r *Reader) readWord(f *File, yield func(Text)) error {
	body := &wordBody{lost: func(what string) {
		r.Losses.Add("Symbols without a Unicode character, which end a word", f.Name+": "+what)
	}}
	err := f.WithBytes(func(content io.Reader) error {
		_, archive, err := packed.Text.Container(content)
		var main *zip.File
		if err == nil {
			main = cmp.Or(related(archive, "", "officeDocument"), part(archive, "word/document.xml"))
		}
		if main == nil {
			return textfile.Errorf(f.Path, 0, "cannot read the Word file (%w); save it again as .docx without a password, or as plain text (UTF-8)",
				cmp.Or(err, errors.New("it has no body")))
		}
		body.hiddenStyles = hiddenStyles(related(archive, main.Name, "styles"))
		return readPart(main, f.Path, body.read)
	})
	joint := "\n\n"
	if r.Lines {
		joint = "\n"
	}
	r.addPlain(f, strings.Join(body.paragraphs, joint), yield)
	return err
}

func part(archive *zip.Reader, name string) *zip.File {
	if at := slices.IndexFunc(archive.File, func(f *zip.File) bool { return strings.EqualFold(f.Name, name) }); at >= 0 {
		return archive.File[at]
	}
	return nil
}

func readPart(part *zip.File, name string, read func(*xmlfile.Reader) error) error {
	if part == nil {
		return nil
	}
	content, err := part.Open()
	if err != nil {
		return &textfile.Error{Name: name, Err: err}
	}
	defer content.Close()
	text, err := textfile.NewReader(content, name, "")
	if err != nil {
		return err
	}
	return read(xmlfile.NewReader(text))
}

// decodePart leaves the value as it is for a part that is missing or damaged.
func decodePart(part *zip.File, value any) {
	_ = readPart(part, "", func(r *xmlfile.Reader) error { return xml.NewTokenDecoder(r).Decode(value) })
}

// related returns the part that another, or "" for the whole file, names as its part of some type. It may be nil.
func related(archive *zip.Reader, from, kind string) *zip.File {
	var list struct {
		Relationship []struct {
			Type   string `xml:",attr"`
			Target string `xml:",attr"`
		}
	}
	dir, base := path.Split(from)
	decodePart(part(archive, dir+"_rels/"+base+".rels"), &list)
	for _, relationship := range list.Relationship {
		if target, absolute := strings.CutPrefix(relationship.Target, "/"); path.Base(relationship.Type) == kind && absolute {
			return part(archive, target)
		} else if path.Base(relationship.Type) == kind {
			return part(archive, path.Join(dir, target))
		}
	}
	return nil
}

// wordValue is an element such as <w:vanish w:val="0"/>.
type wordValue struct {
	Value string `xml:"val,attr"`
}

func isOn(value string) bool { return value != "0" && value != "false" && value != "off" }

// hiddenStyles returns the styles that hide their text, by themselves or by those that they are based on.
func hiddenStyles(styles *zip.File) map[string]bool {
	var list struct {
		Styles []struct {
			ID      string     `xml:"styleId,attr"`
			BasedOn wordValue  `xml:"basedOn"`
			Vanish  *wordValue `xml:"rPr>vanish"`
		} `xml:"style"`
	}
	decodePart(styles, &list)
	const longestChain = 10
	hidden := map[string]bool{}
	for range longestChain {
		for _, style := range list.Styles {
			hidden[style.ID] = style.Vanish == nil && hidden[style.BasedOn.Value] || style.Vanish != nil && isOn(style.Vanish.Value)
		}
	}
	return hidden
}

// wordBody gathers the paragraphs of a document.
type wordBody struct {
	hiddenStyles map[string]bool
	lost         func(what string)
	paragraphs   []string
	text         []byte
	// font is the one that the run names.
	font string
	// inProperties is set inside a paragraph's properties, where a run's properties are those of its mark.
	inProperties bool
	// runsOn means that the paragraph's mark is deleted or hidden.
	runsOn, hiddenParagraph, hiddenRun bool
	// placeholder means that the content control to come shows only its prompt.
	placeholder bool
	// inCode has an entry for each open field, which is set until its code ends and its result starts.
	inCode []bool
	// alternative is where the text of the last choice between markups starts.
	alternative int
}

func (b *wordBody) read(body *xmlfile.Reader) error {
	for {
		token, err := body.Token()
		switch token := token.(type) {
		case xml.StartElement:
			err = b.open(token, body)
		case xml.EndElement:
			b.close(token.Name.Local)
		}
		if errors.Is(err, io.EOF) {
			b.runsOn = false
			if len(b.text) > 0 {
				b.close("p")
			}
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (b *wordBody) open(element xml.StartElement, body *xmlfile.Reader) (err error) {
	name, value := element.Name.Local, xmlfile.Attribute(element, "val")
	var text string
	switch {
	case name == "t":
		text, err = body.Text()
		text = b.inFont(text)
	case name == "rFonts":
		b.font = xmlfile.Attribute(element, "ascii")
	case name == "footnoteReference" || name == "endnoteReference":
		b.hiddenRun = b.hiddenRun || isOn(cmp.Or(xmlfile.Attribute(element, "customMarkFollows"), "0"))
	case name == "altChunk" || name == "subDoc":
		return textfile.Errorf(body.Name(), 0, "it embeds another document (%s), which is not read; open it in Word and save it again, "+
			"or as plain text (UTF-8)", name)
	case b.skips(name):
		b.runsOn = b.runsOn || b.inProperties && (name == "del" || name == "moveFrom")
		b.placeholder = b.placeholder && name != "sdtContent"
		_, err = body.Text()
	case name == "sym" || name == "symEx":
		text = b.symbol(xmlfile.Attribute(element, "font"), xmlfile.Attribute(element, "char"))
	case name == "fldChar":
		b.field(xmlfile.Attribute(element, "fldCharType"))
	default:
		text = wordMarks[name]
		b.set(name, value)
	}
	if !b.hiddenRun && !slices.Contains(b.inCode, true) {
		b.text = append(b.text, text...)
	}
	return err
}

var wordMarks = map[string]string{"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}

func (b *wordBody) skips(name string) bool {
	switch name {
	case "del", "moveFrom", "tabs", "rPrChange", "pPrChange", "rt", "drawing", "pict", "object":
		return true
	}
	return name == "sdtContent" && b.placeholder || name == "Fallback" && len(b.text) > b.alternative
}

func (b *wordBody) set(name, value string) {
	switch name {
	case "AlternateContent":
		b.alternative = len(b.text)
	case "showingPlcHdr":
		b.placeholder = isOn(value)
	case "pPr":
		b.inProperties = true
	case "pStyle":
		b.hiddenParagraph = b.hiddenStyles[value]
	case "r":
		b.hiddenRun, b.font = b.hiddenParagraph, ""
	case "rStyle":
		b.hiddenRun = b.hiddenRun != b.hiddenStyles[value] // in styles, the property toggles
	case "vanish":
		b.hiddenRun, b.runsOn = isOn(value), b.runsOn || b.inProperties && isOn(value)
	}
}

func (b *wordBody) field(mark string) {
	switch last := len(b.inCode) - 1; {
	case mark == "begin":
		b.inCode = append(b.inCode, true)
	case mark == "separate" && last >= 0:
		b.inCode[last] = false
	case mark == "end" && last >= 0:
		b.inCode = b.inCode[:last]
	}
}

func (b *wordBody) close(name string) {
	switch name {
	case "pPr":
		b.inProperties = false
	case "sdt":
		b.placeholder = false
	case "p":
		if !b.runsOn {
			b.paragraphs, b.text = append(b.paragraphs, string(b.text)), nil
		}
		b.runsOn, b.hiddenParagraph = false, false
	}
}

// symbolLetters are what the font Symbol has at A to Z and a to z.
var symbolLetters = []rune("ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ")

// inFont reads a run that was typed in a symbol font, where J is a smiley and b is beta.
func (b *wordBody) inFont(text string) string {
	if b.font != "Symbol" && b.font != "Wingdings" {
		return text
	}
	var read strings.Builder
	for _, r := range text {
		if code := r % 0xf000; r>>8 != 0xf0 && r > '~' {
			read.WriteRune(r) // Word takes it from another font
		} else if code == ' ' || b.font == "Symbol" && code < '@' {
			read.WriteRune(code)
		} else {
			read.WriteString(b.symbol(b.font, strconv.FormatInt(int64(0xf000+code), 16)))
		}
	}
	return read.String()
}

// symbol returns a character that is given by its code. Old symbol fonts have theirs from F000 on.
func (b *wordBody) symbol(font, hex string) string {
	code, err := strconv.ParseUint(hex, 16, 21)
	inFont := int(code % 0xf000)
	switch {
	case font == "Symbol" && 'A' <= inFont && inFont <= 'z':
		return string(symbolLetters[inFont-'A'])
	case font == "Wingdings" && 'J' <= inFont && inFont <= 'L':
		return string([]rune("☺😐☹")[inFont-'J']) // what Word's AutoCorrect makes of :) :| and :(
	case err != nil || code>>8 == 0xf0:
		b.lost(hex + " in " + font)
		return " "
	}
	return string(rune(code))
}
