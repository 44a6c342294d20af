package ir

// A Layout gives the sizes and alignments of types on one target.
type Layout struct{}
