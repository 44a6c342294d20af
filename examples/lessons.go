// Package examples embeds the lessons of "irrun demo" in the binary. It exports nothing.
//
// A lesson is two files: lessons/NAME.txt is its narration, and lessons/NAME.ll is its program.
// Most programs are compiled from NAME.c or NAME.cpp. Their IR is committed too, so that a student needs no clang.
//
// This file is outside the lessons folder, because Go would take C files beside it for cgo.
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
	lesson.BuiltIn, _ = fs.Sub(files, "lessons") // Sub fails only on a malformed name
}
