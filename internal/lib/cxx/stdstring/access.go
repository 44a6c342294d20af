package stdstring

import "github.com/irrun/irrun/internal/engine/guest"

func (s String) last() guest.Pointer { return s.pointerTo(s.Len() - 1) }

func checkedSubscript(s String, c *guest.Call) {
	index := c.Uint(8)
	s.checkElement(index)
	guest.Return(c, s.pointerTo(index))
}

func copyOut(s String, c *guest.Call) {
	to, count, index := c.Pointer(), c.Uint(8), c.Uint(8)
	from := s.part(index, count, "basic_string::copy")
	s.fill(to, from)
	guest.Return(c, from.count)
}
