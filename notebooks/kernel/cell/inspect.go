package cell

import (
	"context"
	"go/types"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/isogloss/isogloss/notebooks/kernel/machine"
)

// Inspect returns the declaration of the name at the cursor, or "". Where there is
// none, it describes the function between whose brackets the cursor stands.
func (s *Session) Inspect(before, after string) string {
	code := before + leadingName.FindString(after)
	_, open := closers(code)
	for _, end := range append([]int{len(code)}, open...) {
		name := lastName.FindString(code[:end])
		if name == "" {
			continue
		}
		if object := s.choices(code[:end-len(name)], name)[name]; object != nil {
			return describe(object)
		}
	}
	return ""
}

func describe(object types.Object) string {
	declaration := types.ObjectString(object, func(pkg *types.Package) string {
		if pkg.Path() == machine.Main {
			return ""
		}
		return pkg.Name()
	})
	return strings.TrimSpace(marked.ReplaceAllString(declaration, "") + "\n\n" + documentation(object))
}

// documentation returns what "go doc" says, where Go and the package's source are at hand.
// Compiled code has lost its comments, and the names of its parameters.
func documentation(object types.Object) string {
	if object.Pkg() == nil || object.Pkg().Path() == machine.Main {
		return ""
	}
	name := object.Name()
	if function, ok := object.(*types.Func); ok && function.Signature().Recv() != nil {
		receiver, _, _ := strings.Cut(types.TypeString(function.Signature().Recv().Type(), func(*types.Package) string { return "" }), "[")
		name = strings.TrimPrefix(receiver, "*") + "." + name
	} else if object.Parent() == nil {
		return "" // a field
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	doc := exec.CommandContext(ctx, "go", "doc", "-short", strings.TrimSuffix(object.Pkg().Path(), "@patch"), name)
	doc.Env = append(os.Environ(), "GOPROXY=off")
	text, _ := doc.Output() // the type alone will do
	return string(text)
}
