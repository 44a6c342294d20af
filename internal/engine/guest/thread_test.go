package guest

import "testing"

var (
	sharedCount = NewState[int](nil)
	ownCount    = NewThreadState[int](nil)
)

func TestEachThreadHasItsOwnState(t *testing.T) {
	first, second := new(Thread), new(Thread)
	p := NewProcess(nil, first, nil, nil, nil)
	*sharedCount.Of(p), *ownCount.Of(p) = 1, 2

	p.thread = second
	if shared, own := *sharedCount.Of(p), *ownCount.Of(p); shared != 1 || own != 0 {
		t.Errorf("a second thread sees %d of the process's and %d of its own, want 1 and 0", shared, own)
	}
	p.thread = first
	if own := *ownCount.Of(p); own != 2 {
		t.Errorf("the first thread has %d, want 2", own)
	}
}

func TestEachThreadHasItsOwnVariables(t *testing.T) {
	shared, own := &Variable{Name: "environ"}, &Variable{Name: "errno", IsPerThread: true}
	p := NewProcess(nil, new(Thread), nil, nil, nil)
	p.Place(shared, Untagged(16))
	p.Place(own, Untagged(32))

	p.thread = new(Thread)
	p.Place(own, Untagged(48))
	if got := [2]uint64{p.AddressOf(shared).Address, p.AddressOf(own).Address}; got != [2]uint64{16, 48} {
		t.Errorf("a second thread finds them at %v, want 16 and 48", got)
	}
}
