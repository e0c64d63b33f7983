package cluster

import (
	"slices"
	"testing"

	"github.com/isogloss/isogloss/pkg/results"
)

func TestDistancesQuoteNamesAndDeclareNumerals(t *testing.T) {
	var output results.Output
	addDistances(&output, []pairs{{"a, b", "100", "delta", []string{"=x()", `"y"`, "z"}, [][]float64{{0.5, 2. / 3}, {0}, {}}}})
	want := `corpus,features,distance,text,other,value
"a, b",100,delta,'=x(),"""y""",0.5000000
"a, b",100,delta,'=x(),z,0.6666667
"a, b",100,delta,"""y""",z,0.0000000
`
	if got := string(output.Files[0].Data); got != want {
		t.Errorf("got\n%s", got)
	}
	addDistances(&output, []pairs{{"c", "words", "delta", []string{"01", "1850"}, [][]float64{{1}, {}}}})
	if text := output.Files[1].Declaration.Text; !slices.Equal(text, []string{"text", "other"}) {
		t.Errorf("the columns of text are %v", text)
	}
}
