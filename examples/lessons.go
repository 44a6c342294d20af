// Package examples builds the lessons that "irrun demo" tells into the binary. It exports nothing.
//
// A lesson is lessons/NAME.txt, its narration, and lessons/NAME.ll, its program. Where that
// is compiled from NAME.c or NAME.cpp it is committed too, so that a student needs no clang.
// The package stands outside that folder, since Go would take C files beside it for cgo.
package examples

import (
	"embed"
	"io/fs"

	"github.com/irrun/irrun/internal/teach/lesson"
)

//go:generate go test -run TestIRMatchesSource -update

//go:embed lessons
var files embed.FS

func init() {
	lesson.BuiltIn, _ = fs.Sub(files, "lessons") // which fails only for a malformed name
}
