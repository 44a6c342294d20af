// Package host is the one seam between a program and the world. Whatever can
// differ between two runs passes through it: input, files, the environment,
// the clock and randomness.
package host

import "io"

// A Host is the world as a program sees it.
type Host interface{}

// Config says what a program may reach. The zero value lets it reach nothing.
type Config struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Env            []string // as NAME=value
	System         bool     // the real files, clock and randomness
}

// New returns the host that a configuration describes.
func New(Config) Host { return nil }
