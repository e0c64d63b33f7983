package chart

import (
	"fmt"
	"image/color"
	"math"
	"slices"
)

// Source is a corpus of a [Pipeline].
type Source struct {
	Name    string
	Classes []string
	// From counts from 1 to the earlier source that this one translates. It is 0 for an original.
	From int
}

// Pipeline draws a study: corpora are cut into documents, whose features are counted, and
// below them each experiment is a chain of its lines.
type Pipeline struct {
	Title       string
	Corpora     []Source
	Documents   []string // how they are cut
	Features    []string
	Experiments []Step
}

type pipelineFigure struct {
	header
	Pipeline
	// classes have a colour each. It is nil if they are too many.
	classes []string
	// stacked sets the corpora above the other stages, and the links of a chain one below another.
	stacked bool
}

const (
	pipelineWidth  = 480
	corpusRow      = 34
	featureRow     = 20
	stageHeading   = 24
	documentsWidth = 104
	chainIndent    = 22
	chainName      = 84
	chainGap       = 12
	stackGap       = 8
	mostColoured   = 8
)

func (l Pipeline) layout() (figure, error) {
	f := &pipelineFigure{header: header{title: l.Title}, Pipeline: l}
	for i, c := range l.Corpora {
		if c.From < 0 || c.From > i {
			return nil, fmt.Errorf("%q translates source %d, which does not stand before it", c.Name, c.From)
		}
		f.classes = append(f.classes, c.Classes...)
	}
	if f.classes = slices.Compact(slices.Sorted(slices.Values(f.classes))); len(f.classes) > mostColoured {
		f.classes = nil
	}
	for i, class := range f.classes {
		f.add(class, swatch(seriesColor(i)))
	}
	return f, nil
}

func (f pipelineFigure) minWidth() float64 {
	if f.stacked {
		return narrowWidth
	}
	return pipelineWidth
}

func (f pipelineFigure) documentLines() (lines []string) {
	for _, line := range f.Documents {
		lines = append(lines, smallStyle().wrap(line, documentsWidth, 3)...)
	}
	return lines
}

func (f pipelineFigure) stagesHeight() float64 {
	if len(f.Corpora) == 0 {
		return 0
	}
	rest := stageHeading + boxPadding + max(featureRow*float64(len(f.Features)), 56+2*smallStyle().heightOf(f.documentLines()))
	if f.stacked {
		return f.corporaHeight() + rest
	}
	return max(f.corporaHeight(), rest)
}

func (f pipelineFigure) corporaHeight() float64 {
	return stageHeading + boxPadding + corpusRow*float64(len(f.Corpora))
}

// chain wraps an experiment's name and lines, and returns the size of a link and the height of the whole.
func (f pipelineFigure) chain(s Step, width float64) (name []string, links [][]string, size point, height float64) {
	across, down := float64(max(1, len(s.Lines))), 1.0
	if f.stacked {
		across, down = down, across
	}
	name = headingStyle().wrap(s.Title, chainName-2*boxPadding, 3)
	size = point{(width-chainIndent-chainName)/across - chainGap, headingStyle().heightOf(name)}
	for _, line := range s.Lines {
		lines := smallStyle().wrap(line, max(20, size.x-boxPadding), 5)
		links, size.y = append(links, lines), max(size.y, smallStyle().heightOf(lines))
	}
	size.y += boxPadding
	return name, links, size, down*(size.y+stackGap) - stackGap
}

func (f pipelineFigure) height(width float64) float64 {
	height := f.header.height(width) + f.stagesHeight() + boxPadding
	for _, e := range f.Experiments {
		_, _, _, chain := f.chain(e, width)
		height += chain + boxPadding
	}
	return height
}

func (f pipelineFigure) draw(p pen, area rect) {
	area = f.header.draw(p, area)
	stages := rect{area.left, area.top, area.right, area.top + f.stagesHeight()}
	if len(f.Corpora) > 0 {
		f.drawStages(p, stages)
	}
	trunk, top := point{area.left + chainIndent/3, stages.bottom}, stages.bottom+boxPadding
	for _, e := range f.Experiments {
		name, links, size, _ := f.chain(e, area.width())
		box := rect{area.left + chainIndent, top + boxPadding, area.left + chainIndent + chainName, top + boxPadding + size.y}
		y := box.center().y
		p.arrow(trunk, point{trunk.x, y}, point{box.left, y})
		p.fill(box, blend(ink(), paper(), 0.2))
		p.text(headingStyle().in(paper()), box.center(), alignCenter, name...)
		for i, lines := range links {
			if x := box.center().x; f.stacked && i > 0 {
				p.arrow(point{x, box.bottom}, point{x, box.bottom + stackGap})
				box.top, box.bottom = box.bottom+stackGap, box.bottom+stackGap+size.y
			} else {
				p.arrow(point{box.right, y}, point{box.right + chainGap, y})
				box.left, box.right = box.right+chainGap, box.right+chainGap+size.x
			}
			p.outline(solid(muted(), 0.5), box)
			p.text(smallStyle(), box.center(), alignCenter, lines...)
		}
		trunk.y, top = y, box.bottom
	}
}

// drawStages lets the corpora run together into the documents, and those fan out into the features.
func (f pipelineFigure) drawStages(p pen, area rect) {
	p.fill(area, blend(muted(), paper(), 0.94))
	level := func(top, bottom float64) float64 { return (top + stageHeading + bottom - boxPadding) / 2 }
	left := area.left + 2*boxPadding
	p.text(headingStyle(), point{left, area.top + stageHeading/2}, alignLeft, "Corpora")
	middle := point{area.center().x - 10, level(area.top, area.bottom)}
	route := []point{{middle.x - documentsWidth/2 - 8, middle.y}}
	if f.stacked {
		join, edge := point{area.right - 2*boxPadding, level(area.top, area.top+f.corporaHeight())}, area.left+boxPadding
		area.top += f.corporaHeight()
		middle = point{left + documentsWidth/2, level(area.top, area.bottom)}
		route = []point{join, {join.x, area.top}, {edge, area.top}, {edge, middle.y}}
	}
	fork, heading := point{middle.x + documentsWidth/2 + 8, middle.y}, area.top+stageHeading/2
	p.text(headingStyle(), point{middle.x, heading}, alignCenter, "Documents")
	p.text(headingStyle(), point{fork.x + 16, heading}, alignLeft, "Features")

	f.drawCorpora(p, left, route[0])
	p.arrow(append(route, point{middle.x - 32, middle.y})...)
	colors := f.colors(f.Corpora[0])
	for i := range 15 {
		corner := point{middle.x - 27 + 11.5*float64(i%5), middle.y - 19 + 13.5*float64(i/5)}
		p.sheet(rect{corner.x, corner.y, corner.x + 8.5, corner.y + 11}, colors[i*len(colors)/15])
	}
	p.textBelow(smallStyle(), point{middle.x, middle.y + 25}, alignCenter, f.documentLines()...)
	for i, name := range f.Features {
		at := point{fork.x + 16, middle.y + featureRow*(float64(i)-float64(len(f.Features)-1)/2)}
		p.arrow(point{middle.x + 32, middle.y}, fork, point{fork.x, at.y}, point{at.x - 2, at.y})
		for j := range 4 { // a vector of counts
			cell := rect{at.x + 6*float64(j), at.y - 3, at.x + 6*float64(j+1), at.y + 3}
			p.fill(cell, blend(muted(), paper(), float64((i+3*j)%4)/3))
			p.outline(solid(muted(), 0.4), cell)
		}
		p.text(smallStyle(), point{at.x + 29, at.y}, alignLeft, smallStyle().wrap(name, area.right-at.x-29-boxPadding, 2)...)
	}
}

// drawCorpora draws a pile of pages for each corpus, and an arrow to it from what it translates.
func (f pipelineFigure) drawCorpora(p pen, left float64, join point) {
	piles := make([]point, len(f.Corpora))
	for i, c := range f.Corpora {
		at := point{left, join.y + corpusRow*(float64(i)-float64(len(f.Corpora)-1)/2)}
		if c.From > 0 {
			from := piles[c.From-1]
			at.x = min(from.x+20, left+40)
			p.arrow(point{from.x + 5, from.y + 13}, point{from.x + 5, at.y}, point{at.x - 1, at.y})
		}
		piles[i] = at
		colors := f.colors(c)
		for j, fill := range slices.Backward(colors) {
			shift := float64(j) / float64(max(1, len(colors)-1))
			p.sheet(rect{at.x + 12*shift, at.y - 7 - 5*shift, at.x + 14 + 12*shift, at.y + 11 - 5*shift}, fill)
		}
		name := labelStyle().wrap(c.Name, join.x-at.x-40, 3)
		p.text(labelStyle(), point{at.x + 31, at.y}, alignLeft, name...)
		p.line(solid(muted(), 0.8), point{at.x + 35 + labelStyle().widest(name), at.y}, point{join.x, at.y}, join)
	}
}

func (f pipelineFigure) colors(c Source) (colors []color.NRGBA) {
	for i, class := range f.classes {
		if slices.Contains(c.Classes, class) {
			colors = append(colors, seriesColor(i))
		}
	}
	if colors == nil {
		return slices.Repeat([]color.NRGBA{muted()}, 3)
	}
	return colors
}

// sheet draws a page of text.
func (p pen) sheet(r rect, c color.NRGBA) {
	p.fill(r, c)
	p.outline(solid(paper(), 0.5), r)
	for i := 1.0; i < 4; i++ {
		y := r.top + i*r.height()/4
		p.line(solid(paper(), 0.6), point{r.left + 2, y}, point{r.right - 2, y})
	}
}

// arrow draws a line with a head at its end.
func (p pen) arrow(points ...point) {
	const length, half = 4.5, 2.2
	last := len(points) - 1
	tip := points[last]
	sin, cos := math.Sincos(math.Atan2(tip.y-points[last-1].y, tip.x-points[last-1].x))
	base := point{tip.x - length*cos, tip.y - length*sin}
	p.line(solid(muted(), 0.8), append(points[:last:last], base)...)
	p.polygon(muted(), tip, point{base.x + half*sin, base.y - half*cos}, point{base.x - half*sin, base.y + half*cos})
}
