package xmlfile

import (
	"encoding/xml"
	"fmt"
	"strings"
	"testing"

	"github.com/isogloss/isogloss/internal/file/textfile"
)

func rootText(data, encoding string) (string, error) {
	text, err := textfile.NewReader(strings.NewReader(data), "in.xml", encoding)
	if err != nil {
		return "", err
	}
	for r := NewReader(text); ; {
		token, err := r.Token()
		if err != nil {
			return "", err
		}
		if _, ok := token.(xml.StartElement); ok {
			return r.Text()
		}
	}
}

func TestEntitiesAndEncodings(t *testing.T) {
	got, err := rootText(`<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE a [<!ENTITY wynn "&#x1BF;"> <!ENTITY word '<hi>&wynn;ord</hi>'>]>
<a>&word; <b>&eacute;</b>&amp;`+"\xe8</a>", "latin1")
	if want := "ƿord é&è"; got != want || err != nil {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestRefusals(t *testing.T) {
	laughs := `<!ENTITY e0 "ha">`
	for i := 1; i < 10; i++ {
		laughs += fmt.Sprintf(`<!ENTITY e%d "%s">`, i, strings.Repeat(fmt.Sprintf("&e%d;", i-1), 10))
	}
	wide := `<!DOCTYPE a [<!ENTITY e "` + strings.Repeat("x", 60000) + `">]><a>` + strings.Repeat("&e;", 100000) + "</a>"
	for _, c := range [][2]string{
		{"<!DOCTYPE a [" + laughs + "]><a>&e9;</a>", "in.xml:1: the entity &e5; passes the limit"},
		{wide, "in.xml:1: entities add more than the limit"},
		{`<?xml version="1.0" encoding="UTF-16"?>` + wide, "in.xml:1: entities add more than the limit"},
		{strings.Repeat("<a>\n", 300), "in.xml:257: elements are nested deeper"},
		{`<!DOCTYPE a [<!ENTITY e SYSTEM "other.xml">]>` + "\n<a>&e;</a>", "in.xml:2: invalid character entity &e;"},
		{"<a>\n<b></a>", "in.xml:2: the XML is not well formed"},
		{"<a>\r\r<b></a>", "in.xml:3: the XML is not well formed"},
		{"<a>\r\n\r\n<b></a>", "in.xml:3: the XML is not well formed"},
		{"<a>\n\xe9</a>", "in.xml:2: byte 0xE9 is not UTF-8"},
	} {
		if _, err := rootText(c[0], ""); err == nil || !strings.HasPrefix(err.Error(), c[1]) {
			t.Errorf("got %v, want %s", err, c[1])
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add(`<!DOCTYPE a [<!ENTITY e "x"><!ENTITY f '&e;&e;'>]><a>&f;<b/></a>`)
	f.Fuzz(func(t *testing.T, data string) {
		if text, _ := rootText(data, ""); len(text) > 1<<20+(MaxGrowth+3)*len(data) {
			t.Fatalf("%d bytes became %d", len(data), len(text))
		}
	})
}
