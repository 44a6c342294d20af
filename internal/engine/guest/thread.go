package guest

// storage holds library state and variables, either those of the whole process or those of one thread.
type storage struct {
	states    []any // by the index of a [State]
	variables map[*Variable]*placement
}

// A Thread is the library's part of one thread of the program: its errno, the exceptions that it
// has in flight, and whatever else is declared by [NewThreadState] or [Variable.IsPerThread].
// The zero value is a thread that has yet to call the library.
type Thread struct {
	storage
}
