package report

import (
	"io"
	"os"

	"golang.org/x/term"
)

// WantsColour reports whether a stream is a terminal whose user has nothing against colour.
func WantsColour(stream io.Writer) bool {
	return IsTerminal(stream) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// IsTerminal reports whether a reader or a writer is a terminal.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
