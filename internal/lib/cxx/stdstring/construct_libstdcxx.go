package stdstring

import (
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/itanium"
)

func (s String) constructFrom(t operand) {
	if !t.isRun && t.at.IsNull() && t.count > 0 {
		s.throwNull()
	}
	s.fill(s.construct(t.count), t)
}

func constructorOf(f form, who string) func(String, *guest.Call) {
	return func(s String, c *guest.Call) { s.constructFrom(f.take(s, c, who)) }
}

func constructEmpty(s String, _ *guest.Call) { s.construct(0) }

func constructByMove(s String, c *guest.Call) { s.MoveConstruct(s.sibling(c.Pointer())) }

func constructFromCString(s String, c *guest.Call) {
	at := c.Pointer()
	if at.IsNull() {
		s.throwNull()
	}
	s.constructFrom(s.terminated(at))
}

func constructFromSuffix(s String, c *guest.Call) {
	s.constructFrom(s.sibling(c.Pointer()).part(c.Uint(8), npos, "basic_string::basic_string"))
}

func (t *table) addConstructors() {
	t.member("basic_string()", constructEmpty)
	t.member("basic_string("+allocator+" const&)", constructEmpty)
	t.member("basic_string(STRING&&)", constructByMove)
	t.member("basic_string(STRING&&"+withAllocator, constructByMove)
	t.member("basic_string(CHAR const*"+withAllocator, constructFromCString)
	t.member("basic_string(STRING const&, unsigned long"+withAllocator, constructFromSuffix)
	t.member("basic_string(STRING::__sv_wrapper"+withAllocator, constructorOf(viewed, ""))
	for _, f := range []form{whole, part} {
		t.member("basic_string("+f.parameters+")", constructorOf(f, "basic_string::basic_string"))
	}
	for _, f := range []form{whole, part, counted, list, repeated} {
		t.member("basic_string("+f.parameters+withAllocator, constructorOf(f, "string::string"))
	}
	for _, each := range rangeTypes {
		f := rangeOf(each)
		t.member("basic_string<"+each+", void>("+f.parameters+withAllocator, constructorOf(f, ""))
		t.member("_M_construct<"+each+">("+f.parameters+", std::forward_iterator_tag)", constructorOf(f, ""))
	}
	t.member("substr(unsigned long, unsigned long) const", constructorOf(part, "basic_string::substr"))
	t.member("~basic_string()", func(s String, _ *guest.Call) { s.Destroy() })
}

// addConcatenation adds the three operators that are not inline. Each allocates in its own way.
func (t *table) addConcatenation() {
	const name = "std::operator+<CHAR>("
	t.method(name+"STRING const&, STRING const&)", func(sum String, c *guest.Call) {
		sum.constructFrom(whole.take(sum, c, ""))
		sum.append(whole.take(sum, c, ""))
	})
	for _, f := range []form{terminated, single} {
		t.method(name+f.parameters+", STRING const&)", func(sum String, c *guest.Call) {
			left, right := f.take(sum, c, ""), whole.take(sum, c, "")
			sum.construct(0)
			sum.Reserve(left.count + right.count)
			sum.append(left)
			sum.append(right)
		})
	}
}

// addAllocator adds std::allocator, which has no state.
func (t *table) addAllocator() {
	for _, name := range []string{
		allocator + "::allocator()",
		allocator + "::allocator(" + allocator + " const&)",
		allocator + "::~allocator()",
		"STRING::get_allocator() const",
	} {
		t.function(name, func(String, *guest.Call) {})
	}
}

func (s String) throwNull() {
	itanium.ThrowMessage(s.process, itanium.LogicError, "basic_string: construction from null is not valid")
}
