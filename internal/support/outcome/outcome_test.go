package outcome_test

import (
	"errors"
	"fmt"
	"io"
	"testing"

	"github.com/irrun/irrun/internal/support/outcome"
)

func TestOf(t *testing.T) {
	refused := outcome.Errorf(outcome.CompileError, "refused")
	for name, test := range map[string]struct {
		err  error
		want outcome.Kind
	}{
		"nil":              {nil, outcome.Exited},
		"a mark on nil":    {outcome.Mark(outcome.Fault, nil), outcome.Exited},
		"no mark":          {io.EOF, outcome.InvalidInput},
		"a wrapped mark":   {fmt.Errorf("a.c: %w", refused), outcome.CompileError},
		"a mark on a mark": {outcome.Mark(outcome.Unsupported, refused), outcome.Unsupported},
	} {
		if got := outcome.Of(test.err); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestMarkKeepsTheError(t *testing.T) {
	if err := outcome.Mark(outcome.Limit, io.EOF); !errors.Is(err, io.EOF) || err.Error() != io.EOF.Error() {
		t.Errorf("got %v", err)
	}
}
