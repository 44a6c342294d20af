package repl

import (
	"github.com/irrun/irrun/internal/debug"
)

// A watch is what the prompt knows of a watched object.
type watch struct{}

// showEvent says what has happened to an object, or is about to when the stop was reached backwards.
func (s *session) showEvent(stop debug.Stop) {
	object := stop.Event.Object
	if stop.Event.IsNew {
		s.out.Say("Breakpoint %d, %s is allocated", stop.Point.ID, debug.NameOf(s.debugger, object))
	} else {
		s.out.Say("%s is %s", debug.NameOf(s.debugger, object), debug.FateOf(object))
	}
}

func watchCommands() []command { return nil }
