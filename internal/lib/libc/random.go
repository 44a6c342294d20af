package libc

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// An additiveGenerator is the state of random, in the program's memory since initstate puts it there.
// Its first word is position*kindCount + kind. The others are a circular table, in which each
// new number is the sum of the entry at the position and the one a fixed separation ahead.
type additiveGenerator []byte

type generatorKind struct{ bytes, degree, separation uint32 }

// The kinds, by the size of state that they need. The first is a linear congruence.
var generatorKinds = [...]generatorKind{
	{bytes: 8, degree: 1, separation: 0},
	{bytes: 32, degree: 7, separation: 3},
	{bytes: 64, degree: 15, separation: 1},
	{bytes: 128, degree: 31, separation: 3},
	{bytes: 256, degree: 63, separation: 1},
}

const (
	kindCount   = uint32(len(generatorKinds))
	defaultKind = 3
)

func (g additiveGenerator) word(index uint32) uint32 { return binary.LittleEndian.Uint32(g[4*index:]) }

func (g additiveGenerator) setWord(index, value uint32) {
	binary.LittleEndian.PutUint32(g[4*index:], value)
}

func (g additiveGenerator) next() uint32 {
	number := g.word(0) % kindCount
	if number == 0 {
		g.setWord(1, (g.word(1)*1103515245+12345)&math.MaxInt32)
		return g.word(1)
	}
	kind := generatorKinds[number]
	rear := g.word(0) / kindCount % kind.degree
	front := (rear + kind.separation) % kind.degree
	sum := g.word(1+front) + g.word(1+rear)
	g.setWord(1+front, sum)
	g.setWord(0, (rear+1)*kindCount+number)
	return sum >> 1
}

// seed writes the whole of a generator of the kind that has this number.
func (g additiveGenerator) seed(number, seed uint32) {
	g.setWord(0, number)
	value, degree := int32(cmp.Or(seed, 1)), generatorKinds[number].degree
	for i := range degree {
		g.setWord(1+i, uint32(value))
		value = parkMiller(int64(value))
	}
	if number > 0 {
		for range 10 * degree {
			g.next()
		}
	}
}

// parkMiller returns the next number of the "minimal standard" generator.
func parkMiller(value int64) int32 {
	return int32((value*16807%math.MaxInt32 + math.MaxInt32) % math.MaxInt32)
}

type randomState struct {
	generator guest.Pointer
	seed      uint32 // of rand, on the systems where that is a generator of its own
}

var randomness = guest.NewState(func(p *guest.Process) *randomState {
	size := uint64(generatorKinds[defaultKind].bytes)
	state := &randomState{generator: p.NewObject("the state of random", size), seed: 1}
	p.StoreUint(state.generator, 4, defaultKind)
	seedGenerator(p, state.generator, 1)
	return state
})

func (s *randomState) HeldPointers(visit func(guest.Pointer)) { visit(s.generator) }

// kindOfGenerator returns the number of a generator's kind, and the size of its state.
func kindOfGenerator(p *guest.Process, at guest.Pointer) (number uint32, size uint64) {
	number = uint32(p.LoadUint(at, 4)) % kindCount
	return number, uint64(generatorKinds[number].bytes)
}

func seedGenerator(p *guest.Process, at guest.Pointer, seed uint32) {
	number, size := kindOfGenerator(p, at)
	p.Receive(at, size, func(room []byte) int {
		additiveGenerator(room).seed(number, seed)
		return len(room)
	})
}

func random(p *guest.Process) (result uint32) {
	generator := randomness.Of(p).generator
	p.Untracked(func() { // glibc has a lock
		_, size := kindOfGenerator(p, generator)
		p.Update(generator, size, func(view []byte) { result = additiveGenerator(view).next() })
	})
	return result
}

func srandom(p *guest.Process, seed uint32) {
	p.Untracked(func() { seedGenerator(p, randomness.Of(p).generator, seed) })
}

func initstate(p *guest.Process, seed uint32, generator guest.Pointer, size uint64) guest.Pointer {
	for number, kind := range slices.Backward(generatorKinds[:]) {
		if size >= uint64(kind.bytes) {
			p.StoreUint(generator, 4, uint64(number))
			seedGenerator(p, generator, seed)
			return setstate(p, generator)
		}
	}
	return failNull(p, errno.EINVAL)
}

func setstate(p *guest.Process, generator guest.Pointer) (previous guest.Pointer) {
	_, size := kindOfGenerator(p, generator)
	p.CheckWritable(generator, size)
	state := randomness.Of(p)
	previous = state.generator
	state.generator = generator
	return previous
}

func rand(p *guest.Process) uint32 {
	state := randomness.Of(p)
	switch p.Target.System {
	case abi.Darwin:
		return darwinRand(&state.seed)
	case abi.Windows:
		state.seed = state.seed*214013 + 2531011
		return state.seed >> 16 & math.MaxInt16
	default:
		return random(p)
	}
}

func darwinRand(seed *uint32) uint32 {
	*seed = uint32(parkMiller(int64(cmp.Or(*seed, 123459876))))
	return *seed
}

func srand(p *guest.Process, seed uint32) {
	if p.Target.System == abi.Linux {
		srandom(p, seed)
	} else {
		randomness.Of(p).seed = seed
	}
}

func randR(p *guest.Process, state guest.Pointer) (result uint32) {
	seed := uint32(p.LoadUint(state, 4))
	if p.Target.System == abi.Darwin {
		result = darwinRand(&seed)
	} else {
		for _, width := range [...]uint32{11, 10, 10} {
			seed = seed*1103515245 + 12345
			result = result<<width | seed>>16&(1<<width-1)
		}
	}
	p.StoreUint(state, 4, uint64(seed))
	return result
}

func arc4random(p *guest.Process) uint32 {
	var word [4]byte
	p.Host.Random(word[:])
	return binary.LittleEndian.Uint32(word[:])
}

func arc4randomBuf(p *guest.Process, to guest.Pointer, size uint64) {
	p.Receive(to, size, func(room []byte) int {
		for part := range slices.Chunk(room, guest.PollInterval) {
			p.Poll()
			p.Host.Random(part)
		}
		return len(room)
	})
}

// arc4randomUniform rejects the few smallest numbers, which would favour small results.
func arc4randomUniform(p *guest.Process, bound uint32) uint32 {
	for bound > 1 {
		if n := arc4random(p); n >= -bound%bound {
			return n % bound
		}
	}
	return 0
}

func randomH() guest.Library {
	return guest.Library{Header: "stdlib.h", Functions: []guest.Function{
		guest.Func0("rand", rand),
		guest.Proc1("srand", srand),
		guest.Func1("rand_r", randR),
		guest.Func0("random", random),
		guest.Proc1("srandom", srandom),
		guest.Func3("initstate", initstate),
		guest.Func1("setstate", setstate),
		guest.Func0("arc4random", arc4random),
		guest.Proc2("arc4random_buf", arc4randomBuf),
		guest.Func1("arc4random_uniform", arc4randomUniform),
	}}
}
