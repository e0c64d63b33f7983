package files_test

import (
	"fmt"

	"github.com/isogloss/isogloss/internal/corpus/files"
)

func ExampleRead() {
	letters, err := files.Read(files.Options{Language: "en"}, files.Root{Path: "../../../docs/tutorial/synthetic-letters"})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(len(letters.Texts), letters.Classes(), letters.Texts[0].ID)
	// Output: 15 [Coast Hills Plains] Coast/letter-1.txt
}
