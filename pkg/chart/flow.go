package chart

// Step is one box of a [Flow].
type Step struct {
	Title string
	Lines []string
}

// Flow draws steps as boxes joined by arrows, in rows that read from left to right.
type Flow struct {
	Title   string
	Steps   []Step
	Columns int // boxes in a row; the default is three, or four for 4, 7 or 8 steps
}

type flowFigure struct {
	header
	steps   []Step
	columns int
}

const (
	flowGap    = 18
	boxPadding = 5
)

func (f Flow) layout() (figure, error) {
	columns := f.Columns
	if n := len(f.Steps); columns <= 0 {
		columns = 3
		if n == 4 || n == 7 || n == 8 {
			columns = 4
		}
	}
	return flowFigure{header{title: f.Title}, f.Steps, max(1, min(columns, len(f.Steps)))}, nil
}

func (f flowFigure) minWidth() float64 { return float64(f.columns)*(100+flowGap) - flowGap }

// text returns the step's wrapped lines for a box of the given width.
func (s Step) text(width float64) (title, body []string) {
	for _, line := range s.Lines {
		body = append(body, smallStyle().wrap(line, width-2*boxPadding, 8)...)
	}
	return headingStyle().wrap(s.Title, width-2*boxPadding, 3), body
}

// boxes places the steps in an area, whose bottom is ignored. It also returns
// the height of the band that holds a box's title.
func (f flowFigure) boxes(area rect) (boxes []rect, band float64) {
	width := (area.width()+flowGap)/float64(f.columns) - flowGap
	bodies := make([]float64, len(f.steps)/f.columns+1)
	for i, step := range f.steps {
		title, body := step.text(width)
		band = max(band, headingStyle().heightOf(title)+1.5*boxPadding)
		bodies[i/f.columns] = max(bodies[i/f.columns], smallStyle().heightOf(body)+2*boxPadding)
	}
	top := area.top
	for i := range f.steps {
		if i > 0 && i%f.columns == 0 {
			top = boxes[i-1].bottom + flowGap + 4
		}
		left := area.left + float64(i%f.columns)*(width+flowGap)
		boxes = append(boxes, rect{left, top, left + width, top + band + bodies[i/f.columns]})
	}
	return boxes, band
}

func (f flowFigure) height(width float64) float64 {
	boxes, _ := f.boxes(rect{right: width})
	if len(boxes) == 0 {
		return f.header.height(width)
	}
	return f.header.height(width) + boxes[len(boxes)-1].bottom
}

func (f flowFigure) draw(p pen, area rect) {
	boxes, band := f.boxes(f.header.draw(p, area))
	for i, box := range boxes {
		title, body := f.steps[i].text(box.width())
		head := rect{box.left, box.top, box.right, box.top + band}
		p.fill(box, blend(seriesColor(0), paper(), 0.94))
		p.fill(head, seriesColor(0))
		p.outline(solid(seriesColor(0), 0.8), box)
		p.text(headingStyle().in(paper()), head.center(), alignCenter, title...)
		p.textBelow(smallStyle(), point{box.left + boxPadding, head.bottom + boxPadding}, alignLeft, body...)
		if i > 0 {
			drawArrow(p, boxes[i-1], box)
		}
	}
}

// drawArrow joins a box to the next, beside it or at the start of the row below.
func drawArrow(p pen, from, to rect) {
	if y := to.center().y; from.top == to.top {
		p.arrow(point{from.right, y}, point{to.left - 1, y})
		return
	}
	start, tip, turn := point{from.center().x, from.bottom}, point{to.center().x, to.top - 1}, from.bottom+flowGap/2
	p.arrow(start, point{start.x, turn}, point{tip.x, turn}, tip)
}
