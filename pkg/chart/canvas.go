package chart

import (
	"image"
	"image/color"
	"math"

	"github.com/go-text/typesetting/font/opentype"
	"github.com/golang/freetype/raster"
	"golang.org/x/image/math/fixed"
)

// canvas turns marks into pixels, each a place in a palette.
type canvas struct {
	width, height int
	scale         float64 // pixels to a point
	// rows lie as a PNG has them, each after a byte that names no filter.
	rows    []uint8
	palette palette
	// blends gives, for a colour and a shade of it, what becomes of each pixel beneath, plus 1. It is 0 until needed.
	blends     map[color.NRGBA]*[shades + 1][256]uint16
	letters    map[letter][]raster.Span
	rasterizer raster.Rasterizer
	spans      []raster.Span
}

// letter is a glyph as it looks at some part of a pixel, which is its place.
type letter struct {
	glyph
	size    float64
	upright bool
}

func newCanvas(width, height, scale float64) *canvas {
	c := &canvas{width: int(width*scale + 0.5), height: int(height*scale + 0.5), scale: scale}
	c.rows, c.rasterizer.UseNonZeroWinding = make([]uint8, (1+c.width)*c.height), true
	c.blends, c.letters = map[color.NRGBA]*[shades + 1][256]uint16{}, map[letter][]raster.Span{}
	return c
}

func (c *canvas) draw(m mark) {
	if m.text != "" {
		c.write(m)
		return
	}
	lines := m.polylines()
	box := between(lines[0][0], lines[0][0])
	for _, line := range lines {
		for _, q := range line {
			box = box.with(q)
		}
	}
	box = box.inset(-m.width)
	corner := image.Pt(int(math.Floor(box.left*c.scale)), int(math.Floor(box.top*c.scale)))
	c.rasterizer.SetBounds(int(box.width()*c.scale)+2, int(box.height()*c.scale)+2)
	var path raster.Path
	for _, line := range lines {
		var last fixed.Point26_6
		for i, q := range line {
			const shortest = 8 // 64ths of a pixel; a shorter step has no clear direction to stroke
			at := toFixed(point{q.x*c.scale - float64(corner.X), q.y*c.scale - float64(corner.Y)})
			if i == 0 {
				path.Start(at)
			} else if max(at.X-last.X, last.X-at.X, at.Y-last.Y, last.Y-at.Y) > shortest || m.width == 0 {
				path.Add1(at)
			} else {
				continue
			}
			last = at
		}
	}
	if m.width == 0 {
		c.rasterizer.AddPath(path)
	} else {
		c.rasterizer.AddStroke(path, fixed.Int26_6(64*m.width*c.scale), raster.ButtCapper, raster.RoundJoiner)
	}
	c.spans = c.rasterize(c.spans[:0])
	c.paint(m, c.spans, corner)
}

func toFixed(q point) fixed.Point26_6 {
	return fixed.Point26_6{X: fixed.Int26_6(math.Round(64 * q.x)), Y: fixed.Int26_6(math.Round(64 * q.y))}
}

func (c *canvas) rasterize(spans []raster.Span) []raster.Span {
	c.rasterizer.Rasterize(raster.PainterFunc(func(more []raster.Span, _ bool) { spans = append(spans, more...) }))
	return spans
}

// write sets each glyph to the nearest half pixel, so that few need to be rasterized.
func (c *canvas) write(m mark) {
	for _, g := range m.style.set(m.text).glyphs {
		at := m.turned(point{m.at.x + g.at.x*m.style.size, m.at.y + g.at.y*m.style.size})
		x, half := math.Modf(math.Round(2*(m.pivot.x+at.x)*c.scale) / 2)
		g.at = point{half, 0}
		key := letter{g, m.style.size, m.upright}
		spans, known := c.letters[key]
		if !known {
			spans = c.rasterizeGlyph(m, g)
			c.letters[key] = spans
		}
		c.paint(m, spans, image.Pt(int(x), int(math.Round((m.pivot.y+at.y)*c.scale))))
	}
}

// rasterizeGlyph returns spans that count from the glyph's origin.
func (c *canvas) rasterizeGlyph(m mark, g glyph) []raster.Span {
	room := 2 * math.Ceil(m.style.size*c.scale) // on each side of the origin, and more for a wide ligature
	m.style.trace(g, func(_ opentype.SegmentOp, points [3]point) {
		for _, q := range points {
			room = max(room, 1+math.Ceil(max(math.Abs(q.x), math.Abs(q.y))*c.scale))
		}
	})
	c.rasterizer.SetBounds(int(2*room), int(2*room))
	c.rasterizer.Dx, c.rasterizer.Dy = -int(room), -int(room)
	defer func() { c.rasterizer.Dx, c.rasterizer.Dy = 0, 0 }()
	m.style.trace(g, func(op opentype.SegmentOp, points [3]point) {
		var p [3]fixed.Point26_6
		for i, q := range points {
			q = m.turned(q)
			p[i] = toFixed(point{room + g.at.x + q.x*c.scale, room + q.y*c.scale})
		}
		switch op {
		case opentype.SegmentOpMoveTo:
			c.rasterizer.Start(p[0])
		case opentype.SegmentOpLineTo:
			c.rasterizer.Add1(p[0])
		default:
			c.rasterizer.Add3(p[0], p[1], p[2])
		}
	})
	return c.rasterize(nil)
}

func (c *canvas) paint(m mark, spans []raster.Span, corner image.Point) {
	const edgeTolerance = 40
	if c.blends[m.color] == nil {
		c.blends[m.color] = new([shades + 1][256]uint16)
	}
	blends := c.blends[m.color]
	for _, s := range spans {
		shade, y := (s.Alpha*shades+1<<15)>>16, corner.Y+s.Y
		from, to := max(0, corner.X+s.X0), min(c.width, corner.X+s.X1)
		if shade == 0 || y < 0 || y >= c.height || from >= to {
			continue
		}
		row, becomes := c.rows[y*(1+c.width)+1:][from:to], &blends[shade]
		for i, beneath := range row {
			if becomes[beneath] == 0 {
				blended := m.over(c.palette[beneath], float64(shade)/shades)
				becomes[beneath] = 1 + uint16(c.palette.index(blended, edgeTolerance*min(1, shades-int(shade))))
			}
			row[i] = uint8(becomes[beneath] - 1)
		}
	}
}

// over returns the colour of a pixel of which the mark covers a share.
func (m mark) over(beneath color.NRGBA, share float64) color.NRGBA {
	return blend(beneath, m.color, share*float64(m.color.A)/math.MaxUint8)
}

// turned takes a point from the direction of a mark's text to that of the page.
func (m mark) turned(q point) point {
	if m.upright {
		return point{q.y, -q.x}
	}
	return q
}

// polylines returns a mark as straight steps, with a line for each dash.
func (m mark) polylines() (lines [][]point) {
	const sides = 24
	if m.radius > 0 {
		m.lines, m.closed = [][]point{make([]point, sides)}, true
		for i := range sides {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
			m.lines[0][i] = point{m.at.x + m.radius*cos, m.at.y + m.radius*sin}
		}
	}
	for _, line := range m.lines {
		if m.closed {
			line = append(line[:len(line):len(line)], line[0])
		}
		lines = append(lines, dashed(line, m.dashes)...)
	}
	return lines
}

// dashed takes the lengths of dashes and gaps in turn.
func dashed(line []point, pattern []float64) [][]point {
	if pattern == nil {
		return [][]point{line}
	}
	from, turn, left := line[0], 0, pattern[0]
	dashes := [][]point{{from}}
	for rest := line[1:]; len(rest) > 0; {
		to, length := rest[0], distance(from, rest[0])
		if length > left {
			to = from.towards(to, left/length)
		}
		if turn%2 == 0 {
			dashes[len(dashes)-1] = append(dashes[len(dashes)-1], to)
		} else if length > left {
			dashes = append(dashes, []point{to})
		}
		if length > left {
			turn++
			left = pattern[turn%len(pattern)]
		} else {
			left, rest = left-length, rest[1:]
		}
		from = to
	}
	return dashes
}
