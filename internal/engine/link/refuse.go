package link

import (
	"fmt"

	"github.com/irrun/irrun/internal/engine/ending"
)

// Refuse turns down valid IR that irrun cannot link or compile. It ends the run, unless a [Try] is waiting.
func Refuse(format string, args ...any) {
	panic(ending.Unsupported{Message: fmt.Sprintf(format, args...)})
}

// Try runs work, and returns why that was refused, or "" if it was not.
func Try(work func()) (refusal string) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case ending.Unsupported:
			refusal = thrown.Message
		default:
			panic(thrown)
		}
	}()
	work()
	return ""
}
