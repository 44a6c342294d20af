package random

import (
	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
	"github.com/irrun/irrun/internal/lib/cxx/stdstring"
	"github.com/irrun/irrun/internal/lib/cxx/syserror"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// On Linux, libc++'s device is a descriptor, of the file that its token names. On macOS the token is ignored.
const drawsFromHost = -1

func callC(p *guest.Process, name string, args ...guest.Word) int32 {
	return int32(p.Ask(p.Symbol(name), args...).Bits)
}

func throwErrno(p *guest.Process, what string, cause errno.Code) {
	syserror.ThrowSaying(p, "random_device "+what, syserror.Generic.Code(p, cause.Number(p.Target)))
}

func constructDevice(p *guest.Process, this, token guest.Pointer) guest.Pointer {
	path, file := stdstring.At(p, token, chartype.Narrow), int32(drawsFromHost)
	name := string(path.Bytes())
	if p.Target.System != abi.Darwin && name != "/dev/urandom" && name != "/dev/random" {
		const readOnly = 0
		file = callC(p, "open", path.Data().Word(), guest.Number(readOnly))
		if file < 0 {
			throwErrno(p, "failed to open "+name, errno.Get(p))
		}
	}
	p.StoreInt(this, 4, int64(file))
	return this
}

func destroyDevice(p *guest.Process, this guest.Pointer) guest.Pointer {
	if file := p.LoadInt(this, 4); file != drawsFromHost {
		callC(p, "close", guest.Number(uint64(file)))
	}
	return this
}

var readBuffer = &guest.Variable{Name: "what a random_device has read", Size: guest.IntSize, IsPerThread: true}

func drawFromDevice(p *guest.Process, this guest.Pointer) uint32 {
	file := p.LoadInt(this, 4)
	if file == drawsFromHost {
		return draw(p)
	}
	buffer := p.AddressOf(readBuffer)
	for filled := 0; filled < 4; {
		room := guest.Number(uint64(4 - filled))
		count := callC(p, "read", guest.Number(uint64(file)), buffer.Plus(filled).Word(), room)
		switch {
		case count == 0:
			throwErrno(p, "got EOF", errno.ENOMSG)
		case count < 0:
			throwErrno(p, "got an unexpected error", errno.Get(p))
		}
		filled += int(count)
	}
	return uint32(p.LoadUint(buffer, 4))
}

// A twister is std::mt19937.
type twister struct {
	state [624]uint32
	next  int
}

// shuffler serves random_shuffle. Natively a __rs_default locks it, but here each draw is whole.
var shuffler = guest.NewState(func(*guest.Process) *twister {
	const defaultSeed, multiplier = 5489, 1812433253
	t := &twister{state: [624]uint32{defaultSeed}}
	for i := 1; i < len(t.state); i++ {
		t.state[i] = multiplier*(t.state[i-1]^t.state[i-1]>>30) + uint32(i)
	}
	return t
})

func (t *twister) draw() uint32 {
	const middle, matrix, top = 397, 0x9908b0df, 1 << 31
	i := t.next
	t.next = (i + 1) % len(t.state)
	joined := t.state[i]&top | t.state[t.next]&^top
	x := t.state[(i+middle)%len(t.state)] ^ joined>>1 ^ joined&1*matrix
	t.state[i] = x
	x ^= x >> 11
	x ^= x << 7 & 0x9d2c5680
	x ^= x << 15 & 0xefc60000
	return x ^ x>>18
}

func libcxxH() guest.Library {
	const device, handle = "std::random_device::", "std::__rs_default::"
	returnThis := func(_ *guest.Process, this guest.Pointer) guest.Pointer { return this }
	return guest.Library{Header: "random", Functions: []guest.Function{
		guest.Func2(device+"random_device(std::string const&)", constructDevice),
		guest.Func1(device+"~random_device()", destroyDevice),
		guest.Func1(device+"operator()()", drawFromDevice),
		guest.Func0(device+"entropy() const", entropy),
		guest.Func1("std::__rs_get()", returnThis).
			Also(handle+"__rs_default()", handle+"__rs_default(std::__rs_default const&)", handle+"~__rs_default()"),
		guest.Func0(handle+"operator()()", func(p *guest.Process) uint32 { return shuffler.Of(p).draw() }),
	}}
}
