package guest

// A State is a piece of library state that each process has its own copy of,
// made on first use. Declare one as a package variable, with [NewState].
//
// A state may implement [Holder], [Flusher], [Closer], [Sharer], [ProtectionHandler], [SignalWatcher]
// and [InputBuffer]. That of a thread may be only a Holder.
type State[T any] struct {
	index       int
	create      func(*Process) *T
	isPerThread bool
}

var stateCount int

// NewState declares a piece of state. A nil create starts it as the zero value.
func NewState[T any](create func(*Process) *T) *State[T] {
	if create == nil {
		create = func(*Process) *T { return new(T) }
	}
	stateCount++
	return &State[T]{index: stateCount - 1, create: create}
}

// NewThreadState is [NewState] for what each thread has its own copy of, such as the exceptions in flight.
func NewThreadState[T any](create func(*Process) *T) *State[T] {
	state := NewState(create)
	state.isPerThread = true
	return state
}

// Of returns the process's copy, or that of the thread that is running.
func (s *State[T]) Of(p *Process) *T {
	owner := &p.shared
	if s.isPerThread {
		owner = &p.thread.storage
	}
	return s.in(p, owner)
}

// OfThread returns the copy of a thread that has not ended.
func (s *State[T]) OfThread(p *Process, thread *Thread) *T { return s.in(p, &p.parts[thread].storage) }

func (s *State[T]) in(p *Process, owner *storage) *T {
	if owner.states == nil {
		owner.states = make([]any, stateCount)
	}
	state, ok := owner.states[s.index].(*T)
	if !ok {
		state = s.create(p)
		owner.states[s.index] = state
	}
	return state
}

// A Holder keeps pointers of the program's in Go memory. What they point at is
// neither leaked nor garbage.
type Holder interface {
	HeldPointers(visit func(Pointer))
}

// A Flusher buffers output. Flush is called however a run ends, and must not touch guest memory that may be dead.
type Flusher interface {
	Flush(*Process)
}

// A Closer holds something of the host's, such as open files.
type Closer interface {
	Close(*Process)
}

// A Sharer keeps a copy of something that other processes may read or change.
type Sharer interface {
	// Share brings the copy and the original together.
	Share(*Process)
}

// A ProtectionHandler may let the program deal with an access that mprotect has forbidden.
type ProtectionHandler interface {
	// HandleProtection reports whether a handler of the program's has run.
	HandleProtection(p *Process, address Pointer) bool
}

// A SignalWatcher knows whether the program has a handler or a timer, which could end a wait that no thread will.
type SignalWatcher interface {
	ExpectsSignal(*Process) bool
}

// An InputBuffer reads standard input ahead of the program.
type InputBuffer interface {
	// UnreadInput returns how many bytes it has that the program has yet to take.
	UnreadInput() int
}

// ReadAhead returns how far the library has read standard input ahead of the program.
func (p *Process) ReadAhead() (count int) {
	eachState(p, func(buffer InputBuffer) { count += buffer.UnreadInput() })
	return count
}

// eachState visits those of the whole process.
func eachState[T any](p *Process, visit func(T)) { eachStateIn(&p.shared, visit) }

func eachStateIn[T any](owner *storage, visit func(T)) {
	for _, state := range owner.states {
		if state, ok := state.(T); ok {
			visit(state)
		}
	}
}

// HeldPointers visits the pointers that the library holds.
func (p *Process) HeldPointers(visit func(Pointer)) {
	visitHeld := func(h Holder) { h.HeldPointers(visit) }
	eachState(p, visitHeld)
	for _, thread := range p.Threads.Threads() {
		eachStateIn(&p.parts[thread].storage, visitHeld)
	}
}

// Flush writes all buffered output once the calls have ended, even if time is up.
func (p *Process) Flush() {
	defer p.Threads.Pin()()
	p.untilPoll = 0
	p.output.isFlushing = true
	defer func() { p.output.isFlushing = false }()
	eachState(p, func(f Flusher) { f.Flush(p) })
	p.heedOutputLimit()
}

// Share is called on both sides of a sleep, by which a program waits for other processes.
func (p *Process) Share() { eachState(p, func(s Sharer) { s.Share(p) }) }

// Close gives back what the library holds of the host's.
func (p *Process) Close() { eachState(p, func(c Closer) { c.Close(p) }) }
