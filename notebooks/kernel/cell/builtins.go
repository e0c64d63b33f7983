package cell

import (
	"reflect"

	"github.com/traefik/yaegi/interp"
)

// builtins returns the compiled functions that every cell has in scope. Those
// that start with an underscore are for rewritten code.
func (s *Session) builtins(display func(Bundle)) interp.Exports {
	show := reflect.ValueOf(func(values ...any) { s.shown = render(values) })
	displayEach := reflect.ValueOf(func(values ...any) {
		for _, value := range values {
			if bundle := render([]any{value}); bundle != nil {
				display(bundle)
			}
		}
	})
	interfaces, wrappers := renderers()
	return interp.Exports{
		"kernel/kernel": {
			"Display":      displayEach,
			"clear":        reflect.ValueOf(func(container any) { reflect.ValueOf(container).Clear() }),
			"_show":        show,
			"_count":       reflect.ValueOf(func(n int) []struct{} { return make([]struct{}, max(0, n)) }),
			"_enter":       reflect.ValueOf(s.tracker.enter),
			"_step":        reflect.ValueOf(s.tracker.step),
			"_forgetPanic": reflect.ValueOf(s.tracker.forgetPanic),
			"_report":      reflect.ValueOf(s.tracker.report),
		},
		reflect.TypeFor[Session]().PkgPath() + "/cell": wrappers,
		".": {"MapTypes": reflect.ValueOf(map[reflect.Value][]reflect.Type{show: interfaces, displayEach: interfaces})},
	}
}
