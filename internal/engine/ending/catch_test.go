package ending

import (
	"errors"
	"strings"
	"testing"

	"github.com/irrun/irrun/internal/support/audit"
)

func TestCatchReturnsTheEnding(t *testing.T) {
	if end := Catch(func() {}); end != nil {
		t.Errorf("work that returns ends with %#v", end)
	}
	for thrown, want := range map[any]Ending{
		Exit{Status: 3}:             Exit{Status: 3},
		Unsupported{Message: "asm"}: Unsupported{Message: "asm"},
		audit.Breach{Allocator: "buddy", Message: "overlap"}: BadAllocator{Name: "buddy", Message: "overlap"},
	} {
		if got := Catch(func() { panic(thrown) }); got != want {
			t.Errorf("a panic with %#v ends with %#v, want %#v", thrown, got, want)
		}
	}
}

func TestAnyOtherPanicIsABug(t *testing.T) {
	var empty []int
	for name, work := range map[string]func(){
		"a string":        func() { panic("oops") },
		"an error":        func() { panic(errors.New("oops")) },
		"a stray type":    func() { panic(struct{ code int }{7}) },
		"a runtime error": func() { empty[0]++ },
	} {
		bug, ok := Catch(work).(Bug)
		if !ok || !strings.Contains(bug.Site, "TestAnyOtherPanicIsABug") {
			t.Errorf("%s ends with %#v, want a bug in this test", name, bug)
		}
	}
}
