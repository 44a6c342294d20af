package containment

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/irrun/irrun/vm"
)

// A value is an argument, and how it was made.
type value struct {
	word   uint64
	origin string
}

func (v value) String() string { return v.origin }

func number(n int64) value { return value{uint64(n), fmt.Sprint(n)} }

var (
	smallNumbers = []int64{0, 0, 0, 1, 1, 2, 3, 4, 8, 10, 16, 24, 64, 'a', '\n'}
	oddNumbers   = []int64{
		-1, -1, -2, -100, 255, 1024, 4096, 0xd800, 1 << 20, 1 << 30, math.MaxInt32, math.MinInt32, math.MaxUint32,
		1 << 32, 1 << 40, 1 << 61, 1 << 62, math.MaxInt64, math.MinInt64,
	}
	floats = []float64{
		0, math.Copysign(0, -1), 1, -1, 0.5, -2.5, 1e9, -1e18, 1e300, math.MaxFloat64, math.SmallestNonzeroFloat64,
		math.Inf(1), math.Inf(-1), math.NaN(),
	}
	formats = []string{
		"%s%d%n", "%*.*d%ls%lc", "%.*f%La", "%2147483647d%2147483647d", "%.2147483647f", "%3$s%1$*2$d", "%9999$d",
		"%[^]%ms%5c%", "%c%Z%999999999Y%s%E", "%#x%p%g%lf", "%d %Lf %i", "%a %b %d %T %Y %z", "%j%U%y",
	}
	texts = append([]string{
		"", "a", "C", "C.UTF-8", "r", "w+", "a+", "TZ", "TZ=A1B,M3.2.0,J999", "/dev/null", "/dev/stdin", "/dev/stdout",
		".", "aXXXXXX", "-a", "ab:c::",
		"12 -0x1p-3,1e99999999999 nan(1) true", "Mon Feb 30 25:61:61 99999", "\xff\xc3\xf0\x9f\x98\x80\xe2\x82",
		strings.Repeat("9", 3000),
		"_ZNSt6vectorIiSaIiEE9push_backERKi", "_Z1fIT_EvT_", "PPKc", strings.Repeat("P", 3000) + "i",
	}, formats...)
)

func (c *caller) argument(f *callee, index int, param string) value {
	class := f.classes[index]
	switch {
	case slices.Contains(floatTypes, param) && class != pointer && class != integer:
		x := pick(c, floats)
		return value{math.Float64bits(x), fmt.Sprint(x)}
	case class == integer && c.random.IntN(8) != 0, class == unknown && c.random.IntN(2) == 0:
		return c.number()
	case class == unknown:
		return c.simplePointer()
	case len(c.recent) > 0 && c.random.IntN(4) == 0:
		return c.nearRecent()
	}
	return c.remember(c.damage(c.object(f, index)))
}

func (c *caller) number() value {
	return number(pick(c, pick(c, [][]int64{smallNumbers, oddNumbers})))
}

func (c *caller) remember(v value) value {
	const most = 8
	c.recent = append(c.recent[max(len(c.recent)-most, 0):], v)
	return v
}

// nearRecent returns a recent value, now and then moved a little, so that two arguments can make a range.
func (c *caller) nearRecent() value {
	v := pick(c, c.recent)
	if offset := pick(c, []int{0, 0, 0, 0, 1, 8, 16, -8}); offset != 0 {
		return value{v.word + uint64(offset), fmt.Sprintf("%v%+d", v, offset)}
	}
	return v
}

// object mostly makes what the declaration asks for, so that calls get past their first checks.
func (c *caller) object(f *callee, index int) value {
	switch choice := c.random.IntN(8); {
	case len(f.objects) > 0 && index == 0 && choice < 6:
		return f.objects[0].make(c)
	case len(f.objects) > 0 && choice < 4:
		return pick(c, f.objects).make(c)
	case choice == 7:
		return c.web()
	}
	return c.simplePointer()
}

// damage now and then overwrites one word of an object, most likely an early one.
func (c *caller) damage(v value) value {
	if c.random.IntN(4) != 0 {
		return v
	}
	offset, with := 8*c.random.IntN(1+c.random.IntN(64)), c.anyWord(v)
	data := binary.LittleEndian.AppendUint64(nil, with.word)
	if err := c.machine.Write(vm.Pointer(v.word)+vm.Pointer(offset), data); err != nil {
		return v
	}
	return value{v.word, fmt.Sprintf("%v with (%v) at %d", v, with, offset)}
}

func (c *caller) anyWord(within value) value {
	switch c.random.IntN(4) {
	case 0:
		return value{within.word + uint64(8*c.random.IntN(4)), "itself"}
	case 1:
		return c.simplePointer()
	}
	return c.number()
}

const blockSize = 512

func (c *caller) block(origin string, data []byte) value {
	at, err := c.machine.Allocate(uint64(len(data)))
	if err != nil || c.machine.Write(at, data) != nil {
		return number(0) // an earlier call has filled the heap
	}
	return value{uint64(at), origin}
}

func (c *caller) zeros() value { return c.block("zeros", make([]byte, blockSize)) }

// fill stores words all through a block.
func (c *caller) fill(origin string, word func(block value) value) value {
	block, data := c.zeros(), make([]byte, 0, blockSize)
	for range blockSize / 8 {
		data = binary.LittleEndian.AppendUint64(data, word(block).word)
	}
	_ = c.machine.Write(vm.Pointer(block.word), data) // it is null if the heap is full
	return value{block.word, origin}
}

// web is a block of a few values, among them itself, so that it passes for a list, a tree, a vtable or a type.
func (c *caller) web() value {
	var few []value
	v := c.fill("a web", func(block value) value {
		if few == nil {
			few = []value{{block.word, "itself"}, c.anyWord(block), c.anyWord(block), c.global(pick(c, callbacks))}
			few = few[:2+c.random.IntN(3)]
		}
		return pick(c, few)
	})
	return value{v.word, fmt.Sprint("a web of ", few)}
}

func (c *caller) global(name string) value {
	at, _ := c.machine.Global(name) // null if this target has none
	return value{uint64(at), "@" + name}
}

func (c *caller) text(text string) value {
	return c.block(fmt.Sprintf("%.40q", text), append([]byte(text), 0))
}

func (c *caller) wideText(text string) value {
	data, _ := binary.Append(nil, binary.LittleEndian, append([]rune(text), 0))
	return c.block(fmt.Sprintf("L%.40q", text), data)
}

func (c *caller) simplePointer() value {
	switch c.random.IntN(16) {
	case 0:
		return number(0)
	case 1:
		return c.block("one byte", []byte{'a'})
	case 2:
		freed := c.zeros()
		_ = c.machine.Free(vm.Pointer(freed.word)) // it may be null
		return value{freed.word, "a freed block"}
	case 3:
		return c.block("ones", bytes.Repeat([]byte{0xff}, blockSize))
	case 4:
		return c.fill("numbers", func(value) value { return c.number() })
	case 5:
		return c.fill("pointers to itself", func(block value) value { return block })
	case 6:
		return c.global(pick(c, callbacks))
	case 7:
		return c.global(pick(c, slices.Concat(typeInfos, vtables)))
	case 8:
		return c.wideText(pick(c, texts))
	case 9, 10:
		return c.zeros()
	case 11:
		return c.file()
	}
	return c.text(pick(c, texts))
}
