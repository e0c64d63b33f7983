package sweep

import (
	"cmp"
	"path"
	"slices"

	"github.com/isogloss/isogloss/internal/lists"
	"github.com/isogloss/isogloss/pkg/results"
	"github.com/isogloss/isogloss/pkg/table"
)

// File has a row for each point and each row of its summary. It starts with the swept keys and Folder.
const File = "sweep.csv"

// Folder is the column of File that names a point's folder.
const Folder = "folder"

// mostFindings keeps the top of a report short.
const mostFindings = 4

type gatherer struct {
	Grid
	results.Output
	// summaries holds each point's scores.
	summaries [][]results.SummaryRow
	folder    []string
	file      table.Table
}

// Gather puts each point's files into a folder of their own, and sets the points' scores side
// by side. Where a kind gives no scores, its points' tables and figures are shown instead.
func (g Grid) Gather(outputs []results.Output) (results.Output, error) {
	all := &gatherer{Grid: g, folder: g.folders()}
	for i := range outputs {
		rows, err := all.addSummary(i, &outputs[i])
		if err != nil {
			return all.Output, err
		}
		all.summaries = append(all.summaries, rows)
		all.addPoint(i, outputs[i], rows == nil)
	}
	all.Warn(g.sayWhere(outputs, func(point int) []string { return slices.Concat(g.Points[point].Warnings, outputs[point].Warnings) })...)
	all.Note(g.sayWhere(outputs, func(point int) []string { return outputs[point].Notes })...)
	for i, row := range all.file.Rows { // a point may lack the summary that others have
		all.file.Rows[i] = append(row, make([]table.Cell, len(all.file.Columns)-len(row))...)
	}
	all.AddCSV(File, &all.file)
	shown := all.shown()
	if len(shown) == 0 {
		findings := g.sayWhere(outputs, func(point int) []string { return outputs[point].Findings })
		all.Find(findings[:min(len(findings), mostFindings)]...)
		return all.Output, nil
	}
	all.addScores(shown)
	err := cmp.Or(all.addComparisons(outputs, shown), all.addFigure(shown))
	return all.Output, err
}

// addSummary copies a point's summary into the file, whatever its columns, and returns its rows if they are scores.
func (g *gatherer) addSummary(point int, output *results.Output) (scores []results.SummaryRow, err error) {
	own := &table.Table{Rows: [][]table.Cell{nil}}
	for _, file := range output.Files {
		if file.Name == results.Summary.Name && file.Declaration.Role == results.RoleSummary {
			scores, err = results.Summary.Read(output)
			own = results.Summary.Table(scores)
		} else if file.Name == results.Summary.Name {
			own, err = output.Table(file.Name)
		}
	}
	if at := slices.IndexFunc(output.Files, func(f results.File) bool { return f.Declaration.Role == results.RoleEstimates }); at >= 0 && own.Columns == nil {
		own, scores, err = stated(output, output.Files[at])
	}
	if err != nil {
		return nil, err
	}
	if columns := slices.Concat(g.columns(own.Columns), []string{Folder}, own.Columns); len(columns) > len(g.file.Columns) {
		g.file.Columns = columns
	}
	for _, row := range own.Rows {
		g.file.Rows = append(g.file.Rows, slices.Concat(g.cells(point), []table.Cell{{Text: g.folder[point]}}, row))
	}
	return scores, nil
}

// stated returns a file of estimates, and its rows as scores unless they are too many to set side by side.
func stated(output *results.Output, file results.File) (t *table.Table, scores []results.SummaryRow, err error) {
	const mostScores = 50
	if t, err = output.Table(file.Name); err != nil || len(t.Rows) > mostScores || file.Declaration.Columns.Value == "" {
		return t, nil, err
	}
	scores = lists.Map(t.Rows, func(row []table.Cell) results.SummaryRow { return file.Declaration.Columns.Stated(t.Columns, row) })
	return t, scores, nil
}

// columns names the keys, apart from a summary's columns of the same name.
func (g Grid) columns(taken []string) []string {
	columns := slices.Clone(g.Keys)
	for i, key := range columns {
		if slices.Contains(taken, key) {
			columns[i] = "sweep." + key
		}
	}
	return columns
}

func (g *gatherer) addPoint(point int, output results.Output, show bool) {
	folder, where := g.folder[point], " With "+g.Label(point)+"."
	for _, t := range output.Tables {
		if show {
			g.AddTable(t.Name+"-"+folder, t.Caption+where, t.Table).Holds = t.Holds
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

func (g Grid) cells(point int) (cells []table.Cell) {
	for _, value := range g.Points[point].Values {
		cell := table.Cell{Text: value}
		cell.Number = table.Fixed(cell.Float(), 0).Number
		cells = append(cells, cell)
	}
	return cells
}
