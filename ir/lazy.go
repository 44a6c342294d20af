package ir

import (
	"slices"
	"sync"

	"github.com/irrun/irrun/internal/support/irlex"
)

// A lazyBody is one that was parsed, verified and then dropped, to be materialised from the text if anything asks for
// it. A body takes several times the room of its text, and most functions of a large module never run.
// parse_lazy.go decides which bodies can be dropped.
type lazyBody struct {
	deferred
	reader *bodyReader
	start  irlex.Token // its opening brace
}

// lazyUsers are the functions with lazy bodies that use a global. Each enters its uses as it is materialised.
type lazyUsers struct {
	deferred
	reader    *bodyReader
	functions []*Function
}

// A bodyReader materialises the lazy bodies of one source.
type bodyReader struct {
	mutex  sync.Mutex // guards the parser, and the use list of each global whose lazyUsers are pending
	parser *parser
}

func (f *Function) isLazy() bool { return f.lazyBody != nil && f.lazyBody.isPending() }

func (f *Function) materialize() {
	if !f.isLazy() {
		return
	}
	f.lazyBody.finish(func() {
		reader := f.lazyBody.reader
		reader.mutex.Lock()
		defer reader.mutex.Unlock()
		p := reader.parser
		p.forwards, p.parsedNodes = nil, nil
		p.readBodyAgain(f)
		p.finishNodes()
		p.finishBody(f)
	})
}

func (s *symbol) hasLazyUses() bool { return s.lazyUsers != nil && s.lazyUsers.isPending() }

func (s *symbol) addLazyUser(f *Function) {
	if s.lazyUsers == nil {
		s.lazyUsers = &lazyUsers{reader: f.lazyBody.reader}
	}
	if users := s.lazyUsers.functions; len(users) == 0 || users[len(users)-1] != f {
		s.lazyUsers.functions = append(s.lazyUsers.functions, f)
	}
}

// materializeUsers completes the global's use list. The list is sorted, so as not to depend on who asked for what.
func (s *symbol) materializeUsers() {
	if !s.hasLazyUses() {
		return
	}
	s.lazyUsers.finish(func() {
		for _, f := range s.lazyUsers.functions {
			f.materialize()
		}
		s.withUsesSoFar(func(uses []Use) {
			slices.SortStableFunc(uses, func(a, b Use) int { return comparePos(a.User.Pos(), b.User.Pos()) })
		})
	})
}

// withUsesSoFar lends the global's use list, without materialising anything.
func (s *symbol) withUsesSoFar(borrow func([]Use)) {
	if s.hasLazyUses() {
		s.lazyUsers.reader.mutex.Lock()
		defer s.lazyUsers.reader.mutex.Unlock()
	}
	borrow(s.listedUses())
}
