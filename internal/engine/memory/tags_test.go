package memory

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/irrun/irrun/gc"
	"github.com/irrun/irrun/internal/engine/fault"
)

// The model has a tag for each byte. Pointers in it never overlap, as in a program.
func TestTagsFollowTheirFirstBytes(t *testing.T) {
	const size = 5 * PageSize
	m, _ := open(t, Config{})
	block := m.Allocate(size, 1, Malloc, 0)
	model := make([]Tag, size)
	random := rand.New(rand.NewPCG(1, 2))
	isolate := func(at uint64) { // makes room for a pointer that starts near a place
		start, end := max(at, 4)-4, min(at+4, size)
		m.eraseTags(block.After(start), end-start)
		clear(model[start:end])
	}
	for step := range 3000 {
		length := random.Uint64N([]uint64{9, 40, 3 * PageSize}[step%3])
		to, from := random.Uint64N(size-length), random.Uint64N(size-length)
		if step%2 == 0 {
			from = min(to+random.Uint64N(7), size-length)
			to = min(to+random.Uint64N(7), size-length)
		}
		switch random.IntN(8) {
		case 0:
			m.eraseTags(block.After(to), length)
			clear(model[to : to+length])
		case 1, 2:
			for _, edge := range []uint64{to, to + length} {
				isolate(edge)
			}
			m.Move(block.After(to), block.After(from), length)
			copy(model[to:to+length], model[from:])
		default:
			isolate(to)
			model[to] = Tag(step+1) * tagStep
			m.PutTag(block.After(to), model[to])
		}
		for offset, want := range model {
			if got := m.TagAt(block.Plus(offset)); got != want {
				t.Fatalf("after step %d, byte %d has the tag %d, want %d", step, offset, got, want)
			}
		}
	}
}

func TestNumbersTouchNoShadow(t *testing.T) {
	m, root := open(t, Config{})
	numbers := m.Allocate(1<<20, PageSize, Malloc, 0)
	m.store(root, numbers)
	m.Move(numbers, numbers.After(1<<19), 1<<19)
	m.store(numbers, Untagged(42))
	if m.mayHaveTags(numbers, 1<<20) {
		t.Error("a block with no pointers has pages that need a shadow")
	}
}

func TestEveryAddressFindsItsObject(t *testing.T) {
	m, root := open(t, Config{})
	random := rand.New(rand.NewPCG(3, 4))
	local, _ := m.MainStack().Push(5000, 1, 0, Frame{})
	live := []Pointer{root, local}
	for range 2000 {
		live = append(live, m.Allocate(1+random.Uint64N([]uint64{40, 20_000}[random.IntN(2)]), 1, Malloc, 0))
		if victim := random.IntN(2 * len(live)); 2 <= victim && victim < len(live) {
			_ = m.Free(live[victim], Malloc, 0)
			live = slices.Delete(live, victim, victim+1)
		}
		object := live[random.IntN(len(live))]
		inside := Untagged(object.Address + random.Uint64N(uint64(len(m.Rest(object)))))
		if got := m.Resolve(inside).Tag; got != object.Tag {
			t.Fatalf("%#x resolves to the tag %d, want %d", inside.Address, got, object.Tag)
		}
	}
}

func TestADistanceOpensOnlyItsOwnObjects(t *testing.T) {
	m, _ := open(t, Config{})
	a, b, c := m.Allocate(16, 1, Malloc, 0), m.Allocate(16, 1, Malloc, 0), m.Allocate(16, 1, Malloc, 0)
	m.Relate(b, a)
	for _, test := range []struct {
		name string
		at   Pointer
		size uint64
		want fault.Kind
	}{
		{"from one to the other", a.After(b.Sub(a)), 16, ""},
		{"across the two", a.Plus(8), 16, fault.OutOfBounds},
		{"into a third", b.After(c.Sub(b)), 1, fault.OutOfBounds},
		{"from a third", c.Before(c.Sub(b)), 1, fault.OutOfBounds},
	} {
		if got := m.kindOfRead(test.at, test.size); got != test.want {
			t.Errorf("a read %s is %q, want %q", test.name, got, test.want)
		}
	}
}

func TestWhichWordsHoldABlock(t *testing.T) {
	m, root := open(t, Config{})
	m.Allocate(32, 1, Malloc, 0)
	stale := m.Allocate(32, 1, Malloc, 0)
	m.Allocate(32, 1, Malloc, 0)
	_ = m.Free(stale, Malloc, 0)
	block := m.Allocate(32, 1, Malloc, 0) // number 4, between 1 and 3
	for _, test := range []struct {
		name  string
		word  Pointer
		holds []uint64
	}{
		{"just before", block.Before(8), []uint64{4}},
		{"just past", block.After(32), []uint64{4}},
		{"boxed", block.After(0xfffc << 48), []uint64{4}},
		{"with no tag", Untagged(block.Address), []uint64{4}},
		{"boxed, with no tag", Untagged(block.Address | 0xfffc<<48 | 3), []uint64{4}},
		{"stale", stale, nil},
		{"a hash", Pointer{Address: block.Address >> 4, Tag: block.Tag}, nil},
		{"the low half", Untagged(block.low()), nil},
	} {
		m.store(root, test.word)
		var held []uint64
		graph := m.Graph()
		graph.Roots(func(each gc.Block) { held = append(held, graph.Object(each).Number) })
		if !slices.Equal(held, test.holds) {
			t.Errorf("a word that is %s holds the blocks %v, want %v", test.name, held, test.holds)
		}
	}
}
