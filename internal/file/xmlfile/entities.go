package xmlfile

import (
	"bufio"
	"fmt"
	"html"
	"io"
	"maps"
	"regexp"
)

// Limits on the entities that a file declares.
const (
	// MaxEntity is the size in bytes of one entity. All together may be a hundred times that.
	MaxEntity = 64 << 10
	// MaxGrowth is how many times its own size a file may gain from entities, past 1 MiB.
	MaxGrowth = 10
)

var (
	declaration = regexp.MustCompile(`<!ENTITY\s+([^\s%]+)\s+("[^"]*"|'[^']*')`)
	reference   = regexp.MustCompile(`&[^\s&;]+;`)
	markup      = regexp.MustCompile(`<[^>]*>`)
)

// declare adds the entities of a DOCTYPE. Of markup inside one, only the text is kept.
func (r *Reader) declare(doctype string) error {
	declarations := declaration.FindAllStringSubmatch(doctype, -1)
	if len(declarations) > 0 && len(r.growth.sizes) == 0 {
		r.decoder.Entity = maps.Clone(r.decoder.Entity)
	}
	for _, match := range declarations {
		name, quoted := match[1], match[2]
		value, ok := r.expand(markup.ReplaceAllString(quoted[1:len(quoted)-1], ""))
		if r.growth.declared += len(value); !ok || r.growth.declared > 100*MaxEntity {
			return fmt.Errorf("the entity &%s; passes the limit of %d KiB for one entity or a hundred times that for all", name, MaxEntity>>10)
		}
		r.decoder.Entity[name], r.growth.sizes[name] = value, len(value)
	}
	return nil
}

func (r *Reader) expand(value string) (expanded string, ok bool) {
	size := len(value)
	expanded = reference.ReplaceAllStringFunc(value, func(ref string) string {
		text, declared := r.decoder.Entity[ref[1:len(ref)-1]]
		if !declared {
			return html.UnescapeString(ref)
		}
		if size += len(text); size > MaxEntity {
			return ""
		}
		return text
	})
	return expanded, size <= MaxEntity
}

// growthGuard adds up the entities that pass on their way to the decoder, which
// would otherwise expand a whole run of them before it returned a token.
type growthGuard struct {
	*bufio.Reader
	sizes                 map[string]int
	declared, read, grown int
	// name is the reference that is being read, from its "&".
	name []byte
}

func newGrowthGuard(text io.Reader) *growthGuard {
	return &growthGuard{Reader: bufio.NewReader(text), sizes: map[string]int{}}
}

func (g *growthGuard) ReadByte() (byte, error) {
	b, err := g.Reader.ReadByte()
	g.read++
	switch {
	case b == '\r':
		// The decoder counts only line feeds. To XML, a lone carriage return is one too.
		if next, _ := g.Peek(1); string(next) != "\n" {
			b = '\n'
		}
	case b == '&':
		g.name = append(g.name[:0], b)
	case len(g.name) == 0:
	case b == ';':
		g.grown += g.sizes[string(g.name[1:])]
		g.name = g.name[:0]
		if g.grown > 1<<20+MaxGrowth*g.read {
			return 0, fmt.Errorf("entities add more than the limit of %d times the file's size", MaxGrowth)
		}
	default:
		g.name = append(g.name, b)
	}
	return b, err
}
