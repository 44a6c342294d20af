package repl

import (
	"github.com/irrun/irrun/internal/debug/expression"
	"github.com/irrun/irrun/internal/engine/memory"
)

// An examiner is a session while one command looks into the stopped program.
type examiner struct {
	*session
	space  *memory.Memory
	values *expression.Evaluator // in the selected frame
}

// examining makes a command of an examiner's method.
func examining(run func(*examiner, string) error) func(*session, string) error {
	return func(s *session, argument string) error { return run(s.examiner(), argument) }
}

func (s *session) examiner() *examiner {
	selected, _ := s.selectedFrame()
	scope := expression.Scope{Frame: selected, Bindings: s.typed.bindings.values, DeathOf: s.deathOf}
	return &examiner{session: s, space: s.debugger.Space(), values: expression.New(s.view(), scope)}
}

// How much of a value is shown, in the parts of a [shape.Formatter].
const (
	usualParts = 0
	briefParts = 10
)

// brief prints a value for a column of a table, where a failure to read it is shown in its place.
func (x *examiner) brief(o expression.Operand) string {
	text, err := x.values.Format(o, briefParts)
	if err != nil {
		return inPlaceOfValue(err)
	}
	return text
}

func inPlaceOfValue(err error) string { return "<" + err.Error() + ">" }
