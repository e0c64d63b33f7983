package sweep

import (
	"cmp"
	"path"
	"slices"

	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// File has a row for each point and each row of its summary.
const File = "sweep.csv"

type gatherer struct {
	Grid
	results.Output
	// summaries holds each point's rows.
	summaries [][]results.SummaryRow
}

// Gather puts each point's files into a folder of their own, and sets the points' scores side
// by side. Where a kind gives no scores, its points' tables and figures are shown instead.
func (g Grid) Gather(outputs []results.Output) (results.Output, error) {
	all := &gatherer{Grid: g}
	for i := range outputs {
		rows, err := results.Summary.Read(&outputs[i])
		if err != nil {
			return all.Output, err
		}
		all.summaries = append(all.summaries, rows)
		all.addPoint(i, outputs[i], rows == nil)
	}
	all.Warn(g.sayWhere(outputs, func(point int) []string { return slices.Concat(g.Points[point].Warnings, outputs[point].Warnings) })...)
	all.Note(g.sayWhere(outputs, func(point int) []string { return outputs[point].Notes })...)
	if all.addFile(); all.summaries[0] == nil {
		return all.Output, nil
	}
	shown := all.shown()
	all.addScores(shown)
	err := cmp.Or(all.addComparisons(outputs, shown), all.addFigure(shown))
	return all.Output, err
}

func (g *gatherer) addPoint(point int, output results.Output, show bool) {
	folder, where := g.folder(point), " With "+g.Label(point)+"."
	for _, t := range output.Tables {
		if show {
			g.AddTable(t.Name+"-"+folder, t.Caption+where, t.Table)
		} else {
			output.AddCSV("tables/"+t.Name+".csv", t.Table)
		}
	}
	for _, figure := range output.Figures {
		if show {
			figure.Name, figure.Caption = figure.Name+"-"+folder, figure.Caption+where
			g.Figures = append(g.Figures, figure)
		} else {
			output.Files = append(output.Files, results.File{Name: "figures/" + figure.Name + ".png", Data: figure.PNG},
				results.File{Name: "figures/" + figure.Name + ".svg", Data: figure.SVG})
		}
	}
	for _, file := range output.Files {
		file.Name = path.Join(folder, file.Name)
		g.Files = append(g.Files, file)
	}
}

// sayWhere gives once what all points say, and the rest with the first point that says it.
func (g Grid) sayWhere(outputs []results.Output, said func(point int) []string) (texts []string) {
	points := map[string][]int{}
	for point := range outputs {
		for _, text := range said(point) {
			if points[text] = append(points[text], point); len(points[text]) == 1 {
				texts = append(texts, text)
			}
		}
	}
	for i, text := range texts {
		if at := points[text]; len(at) == 1 && len(outputs) > 1 {
			texts[i] = "With " + g.Label(at[0]) + ": " + text
		} else if len(at) < len(outputs) {
			texts[i] = "With " + g.Label(at[0]) + ", among others: " + text
		}
	}
	return texts
}

func (g *gatherer) addFile() {
	file := table.New()
	for point, rows := range g.summaries {
		own := results.Summary.Table(rows)
		if rows == nil {
			own = &table.Table{Columns: []string{"folder"}, Rows: [][]table.Cell{{{Text: g.folder(point)}}}}
		}
		file.Columns = slices.Concat(g.Keys, own.Columns)
		for _, row := range own.Rows {
			file.Rows = append(file.Rows, append(g.cells(point), row...))
		}
	}
	g.AddCSV(File, file)
}

func (g Grid) cells(point int) (cells []table.Cell) {
	for _, value := range g.Points[point].Values {
		cell := table.Cell{Text: value}
		cell.Number = table.Fixed(cell.Float(), 0).Number
		cells = append(cells, cell)
	}
	return cells
}
