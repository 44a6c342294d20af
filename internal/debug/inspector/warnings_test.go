package inspector

import (
	"slices"
	"testing"

	"github.com/irrun/irrun/internal/engine/ending"
	"github.com/irrun/irrun/internal/engine/fault"
	"github.com/irrun/irrun/ir"
	"github.com/irrun/irrun/vm"
)

func TestReplayRepeatsNoWarning(t *testing.T) {
	module, err := ir.Parse("empty.ll", nil)
	if err != nil {
		t.Fatal(err)
	}
	var told []string
	options := vm.Options{OnWarning: func(warning vm.Warning) { told = append(told, warning.Message) }}
	m, err := New(Subject{Module: module}, options)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = m.Close() }()

	checks := []fault.Check{fault.ForBrokenPromise, fault.ForLargeStack}
	for _, reached := range []int{1, 0, 2, 1, 2} {
		for _, check := range checks[:reached] {
			m.engine.Raise(check, ending.Fault{Kind: check.Kind(), Message: check.String()})
		}
		if err := m.Rewind(); err != nil {
			t.Fatal(err)
		}
	}
	if want := []string{"broken-promise", "large-stack"}; !slices.Equal(told, want) {
		t.Errorf("told of %q, want %q", told, want)
	}
}
