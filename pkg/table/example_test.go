package table_test

import (
	"os"

	"github.com/isogloss/isogloss/pkg/table"
)

func ExampleNewStream() {
	for _, format := range []table.Format{"text", "csv", "json"} {
		rows := table.NewStream(os.Stdout, format, []string{"word", "rate"}, []int{6, 0})
		_ = rows.Add(table.CellOf("=wee"), table.Fixed(0.256, 2))
		_ = rows.Add(table.CellOf("lorry"), table.Cell{})
		_ = rows.Close()
	}
	// Output:
	// word    rate
	// =wee    0.26
	// lorry
	// word,rate
	// '=wee,0.26
	// lorry,
	// [
	//   {"word": "=wee", "rate": 0.26},
	//   {"word": "lorry", "rate": null}
	// ]
}
