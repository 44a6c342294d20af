package trace

// A Narration is what a lesson says about a run.
type Narration struct{}
