package chart

import (
	"fmt"
	"image/color"
	"slices"
)

// Branch is a part of a [Tree]: a leaf, if it has no children.
type Branch struct {
	// Label is a leaf's name, or a short note on a branch, such as its support.
	Label string
	// Class, if it is one of the tree's, colours a leaf, and the branches that hold no other.
	Class string
	// Marked sets a leaf apart, such as a disputed text.
	Marked   bool
	Height   float64
	Children []Branch
}

// Tree draws a dendrogram with its root on the left and a row for each leaf.
type Tree struct {
	Title string
	// Label says what the heights are. Without one they are ignored, and each branch stands a
	// step left of its children.
	Label   string
	Classes []string
	// Marked is what the legend calls marked leaves.
	Marked string
	Root   Branch
}

type treeFigure struct {
	header
	tree          Tree
	heights       axis
	leaves, depth int
	names         float64 // the room for the leaves' names
	anyMarked     bool
	seenOfEach    []bool
}

const (
	leafRow     = 11.5
	leafMarker  = 12 // the room between a leaf's line and its name
	longestLeaf = 400
	treeStep    = 22 // holds a note of three digits
)

func (t Tree) layout() (figure, error) {
	f := &treeFigure{header: header{title: t.Title}, tree: t, seenOfEach: make([]bool, len(t.Classes))}
	heights := extent{seen: true, fractional: true}
	if err := f.measure(t.Root, 0, &heights); err != nil {
		return nil, err
	}
	f.heights = numericAxis(t.Label, heights, extent{seen: true})
	if t.Label == "" {
		f.heights = axis{high: float64(f.depth) + 0.2}
	}
	for i, class := range t.Classes {
		if f.seenOfEach[i] {
			f.add(class, markerSymbol(i))
		}
	}
	if f.anyMarked {
		f.add(t.Marked, starSymbol)
	}
	return f, nil
}

func (f *treeFigure) measure(b Branch, depth int, heights *extent) error {
	if !present(b.Height) || b.Height < 0 {
		return fmt.Errorf("a branch has the height %v", b.Height)
	}
	heights.include(b.Height)
	f.depth = max(f.depth, depth)
	for _, child := range b.Children {
		if err := f.measure(child, depth+1, heights); err != nil {
			return err
		}
	}
	if len(b.Children) == 0 {
		style, lines := b.name()
		f.leaves, f.names, f.anyMarked = f.leaves+1, max(f.names, style.widest(lines)), f.anyMarked || b.Marked
		if class := slices.Index(f.tree.Classes, b.Class); class >= 0 {
			f.seenOfEach[class] = true
		}
	}
	return nil
}

func (b Branch) name() (style, []string) {
	s := labelStyle()
	if b.Marked {
		s = headingStyle()
	}
	return s, s.wrap(b.Label, longestLeaf, 1)
}

func (f *treeFigure) minWidth() float64 {
	lines := 200.0
	if f.tree.Label == "" {
		lines = max(lines, treeStep*f.heights.high)
	}
	return lines + leafMarker + f.names
}

func (f *treeFigure) axisHeight() float64 {
	if f.tree.Label == "" {
		return 0
	}
	return 2*labelStyle().leading() + 2*tickGap
}

func (f *treeFigure) height(width float64) float64 {
	return f.header.height(width) + leafRow*float64(f.leaves) + f.axisHeight()
}

// treePen draws the leaves one below the other.
type treePen struct {
	pen
	*treeFigure
	area rect // of the lines; its top moves down with each leaf
}

func (f *treeFigure) draw(p pen, area rect) {
	area = f.header.draw(p, area)
	area.right -= leafMarker + f.names
	t := &treePen{p, f, area}
	t.branch(f.tree.Root)
	if f.tree.Label != "" {
		t.axis(t.area.top + tickGap)
	}
}

func (t *treePen) x(height float64) float64 {
	return t.area.right - t.heights.share(height)*t.area.width()
}

// twig is a drawn branch: where it ends, and its class.
type twig struct {
	point
	class int
	steps float64
}

// The classes of twigs that have none of the tree's.
const (
	mixedClasses = -1
	onlyMarked   = -2
)

func (w twig) color() color.NRGBA {
	if w.class < 0 {
		return ink()
	}
	return seriesColor(w.class)
}

func (t *treePen) leaf(b Branch) twig {
	w := twig{point: point{t.area.right, t.area.top + leafRow/2}, class: slices.Index(t.tree.Classes, b.Class)}
	t.area.top += leafRow
	if symbol := (point{w.x + leafMarker/2, w.y}); b.Marked {
		w.class = onlyMarked
		t.star(symbol, 4.5)
	} else if w.class >= 0 {
		t.marker(w.class, w.color(), symbol, 2.6)
	}
	style, lines := b.name()
	t.text(style, point{w.x + leafMarker, w.y}, alignLeft, lines...)
	return w
}

func (t *treePen) branch(b Branch) twig {
	if len(b.Children) == 0 {
		return t.leaf(b)
	}
	w := twig{class: onlyMarked}
	var children []twig
	for _, each := range b.Children {
		child := t.branch(each)
		if w.class == onlyMarked {
			w.class = child.class
		} else if child.class != w.class && child.class != onlyMarked {
			w.class = mixedClasses
		}
		children, w.steps = append(children, child), max(w.steps, child.steps+1)
	}
	first, last := children[0], children[len(children)-1]
	if w.point = (point{t.x(b.Height), (first.y + last.y) / 2}); t.tree.Label == "" {
		w.x = t.x(w.steps)
	}
	t.line(solid(w.color(), 1), point{w.x, first.y - 0.5}, point{w.x, last.y + 0.5})
	for _, child := range children {
		t.line(solid(child.color(), 1), point{w.x, child.y}, child.point)
	}
	note := smallStyle().in(muted())
	t.text(note, point{w.x - 2, w.y - 4.5}, alignRight, note.wrap(b.Label, treeStep-3, 1)...)
	return w
}

func (t *treePen) axis(y float64) {
	s, edge := labelStyle(), solid(muted(), 0.6)
	t.line(edge, point{t.area.left, y}, point{t.area.right, y})
	for _, each := range t.heights.ticks {
		x := t.x(each.value)
		if t.line(edge, point{x, y}, point{x, y + 2.5}); x-s.width(each.label)/2 > t.area.left-margin/2 {
			t.textBelow(s, point{x, y + tickGap}, alignCenter, each.label)
		}
	}
	t.textBelow(s, point{t.area.center().x, y + tickGap + s.leading()}, alignCenter, s.wrap(t.tree.Label, t.area.width(), 1)...)
}
