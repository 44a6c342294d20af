package cli

import (
	"io"
	"testing"
	"testing/synctest"
)

func TestReadLeftBehindHoldsUpNoOtherRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		source, keyboard := io.Pipe()
		input := &keptInput{source: source}
		go func() { _, _ = io.ReadAll(input.replay()) }()
		_, _ = io.WriteString(keyboard, "one ")
		synctest.Wait() // the first run waits for more

		second, start := input.replay(), make([]byte, len("one "))
		if _, err := io.ReadFull(second, start); err != nil || string(start) != "one " {
			t.Errorf("the second run starts with %q and error %v", start, err)
		}
		_, _ = io.WriteString(keyboard, "two")
		_ = keyboard.Close()
		if rest, err := io.ReadAll(second); err != nil || string(rest) != "two" {
			t.Errorf("the second run goes on with %q and error %v", rest, err)
		}
	})
}
