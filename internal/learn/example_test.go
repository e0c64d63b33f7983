package learn_test

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/floats"

	"github.com/isogloss/isogloss/internal/learn/linear"
	"github.com/isogloss/isogloss/internal/learn/ngram"
	"github.com/isogloss/isogloss/internal/learn/weighting"
)

func Example() {
	text := ngram.Text{Symbols: []string{"the", "wee", "little", "house", "dog"}, Spacer: " ",
		Documents: [][]int32{{0, 1, 3}, {0, 1, 4}, {0, 2, 3}, {0, 2, 4}, {1, 4}}}
	classes, labels := []string{"Scotland", "England"}, []int{0, 0, 1, 1}
	training, test := []int{0, 1, 2, 3}, []int{4}

	// All documents are counted, but only the training part picks and weights the features.
	counts := ngram.CountFrequent(text, ngram.Frequent{Shortest: 1, Longest: 2, Top: 100})
	columns, _ := counts.Top(training, 100, ngram.Cull{})
	x := counts.Take(training, columns)
	weights := weighting.Named("tf-idf")(x)

	model, err := linear.Fit(context.Background(), weights.Apply(x), labels, len(classes), linear.Parameters{Loss: linear.Logistic, C: 1})
	if err != nil {
		panic(err)
	}
	scores := model.Scores(weights.Apply(counts.Take(test, columns)))
	fmt.Println(len(columns), "features say", classes[floats.MaxIdx(scores[0])])
	// Output: 11 features say Scotland
}
