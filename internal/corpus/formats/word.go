package formats

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/isogloss/isogloss/internal/file/packed"
	"github.com/isogloss/isogloss/internal/file/textfile"
	"github.com/isogloss/isogloss/internal/file/xmlfile"
)

// readWord reads the body of a .docx file, with its tracked changes accepted. Headers, notes
// and comments lie in other parts of the file, and text boxes are passed over.
func (r *Reader) readWord(f *File, yield func(Text)) error {
	var paragraphs []string
	err := f.withBytes(func(content io.Reader) error {
		body, err := wordBody(content)
		if err != nil {
			return textfile.Errorf(f.Path, 0, "cannot read the Word file (%w); save it again as .docx without a password, or as plain text (UTF-8)", err)
		}
		defer body.Close()
		text, err := textfile.NewReader(body, f.Path, "")
		if err == nil {
			paragraphs, err = wordParagraphs(xmlfile.NewReader(text))
		}
		return err
	})
	if r.Lines {
		r.addPlain(f, strings.Join(paragraphs, "\n"), yield)
	} else {
		r.addPlain(f, strings.Join(paragraphs, "\n\n"), yield)
	}
	return err
}

func wordBody(content io.Reader) (io.ReadCloser, error) {
	_, archive, err := packed.Text.Container(content)
	if err != nil {
		return nil, err
	}
	// Word on the web names it document2.xml.
	at := slices.IndexFunc(archive.File, func(part *zip.File) bool { return strings.HasPrefix(part.Name, "word/document") })
	if at < 0 {
		return nil, errors.New("it has no body")
	}
	return archive.File[at].Open()
}

func wordParagraphs(body *xmlfile.Reader) (paragraphs []string, err error) {
	var paragraph strings.Builder
	for {
		token, err := body.Token()
		if errors.Is(err, io.EOF) {
			return paragraphs, nil
		}
		switch token := token.(type) {
		case xml.StartElement:
			var text string
			switch token.Name.Local {
			case "t":
				text, err = body.Text()
			case "del", "moveFrom", "pPr", "rt", "drawing", "pict", "object", "Fallback":
				_, err = body.Text()
			default:
				text = wordMarks[token.Name.Local]
			}
			paragraph.WriteString(text)
		case xml.EndElement:
			if token.Name.Local == "p" {
				paragraphs = append(paragraphs, paragraph.String())
				paragraph.Reset()
			}
		}
		if err != nil {
			return nil, err
		}
	}
}

var wordMarks = map[string]string{"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
