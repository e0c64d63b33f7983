package chart

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image/color"
	"math"
	"slices"

	"github.com/klauspost/compress/zlib"
)

const (
	dotsPerInch = 200
	maxPixels   = 16e6 // larger figures get a lower resolution
	// shades is the number of steps from paper to ink along a smoothed edge. More would be nearly all
	// of a PNG's bytes, and print cannot show them.
	shades = 4
)

// png puts a footnote, if there is one, under the figure.
func (g page) png(footnote string) []byte {
	notes := smallStyle().wrap(footnote, g.width-2*margin, 5)
	pen{&g.marks}.textBelow(smallStyle(), point{margin, g.height - margin/2}, alignLeft, notes...)
	g.height += smallStyle().heightOf(notes)
	squareInches := g.width * g.height / (72 * 72)
	dpi := max(1, min(dotsPerInch, math.Floor(math.Sqrt(maxPixels/squareInches))))
	c := newCanvas(g.width, g.height, dpi/72)
	for share := range shades + 1 { // text comes first, and then the colours of areas and lines
		c.palette.index(blend(paper(), ink(), float64(share)/shades), 0)
	}
	for _, m := range g.marks {
		c.palette.index(m.over(paper(), 1), 0)
	}
	for _, m := range g.marks {
		c.draw(m)
	}
	return c.encode(dpi)
}

// palette holds up to 256 colours.
type palette []color.NRGBA

// index returns the nearest colour, after adding c if none lies within a tolerance. That grows as the room runs out.
func (p *palette) index(c color.NRGBA, tolerance int) uint8 {
	const size, roomy = 256, 208
	nearest, least := 0, math.MaxInt
	for i, other := range *p {
		r, g, b := int(c.R)-int(other.R), int(c.G)-int(other.G), int(c.B)-int(other.B)
		low, high := min(r, g, b), max(r, g, b)
		apart := max(high, -low) + high - low // a change of hue counts too, or grey text would get a tint
		if apart < least {
			nearest, least = i, apart
		}
	}
	if least > max(tolerance, len(*p)-roomy) && len(*p) < size {
		nearest, *p = len(*p), append(*p, c)
	}
	return uint8(nearest)
}

// encode writes the file's few chunks, since image/png takes several times as long and leaves out pHYs,
// from which LaTeX and word processors take a picture's size.
func (c *canvas) encode(dpi float64) []byte {
	const bits, indexed, inMetres, level = 8, 3, 1, 5
	number := func(n int) []byte { return binary.BigEndian.AppendUint32(nil, uint32(n)) }
	file := []byte("\x89PNG\r\n\x1a\n")
	chunk := func(name string, parts ...[]byte) {
		body := append([]byte(name), slices.Concat(parts...)...)
		file = slices.Concat(file, number(len(body)-len(name)), body, number(int(crc32.ChecksumIEEE(body))))
	}
	var colors []byte
	for _, each := range c.palette {
		colors = append(colors, each.R, each.G, each.B)
	}
	var pixels bytes.Buffer
	packer, _ := zlib.NewWriterLevel(&pixels, level) // the level is valid, and a buffer takes every write
	_, _ = packer.Write(c.rows)
	_ = packer.Close()
	perMetre := number(int(math.Round(dpi / 0.0254)))
	chunk("IHDR", number(c.width), number(c.height), []byte{bits, indexed, 0, 0, 0})
	chunk("pHYs", perMetre, perMetre, []byte{inMetres})
	chunk("PLTE", colors)
	chunk("IDAT", pixels.Bytes())
	chunk("IEND")
	return file
}
