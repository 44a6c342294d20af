package stdstring

import (
	"bytes"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/cxx/chartype"
)

// Returned calls a function that returns a string, and keeps only its text.
func Returned(p *guest.Process, char chartype.Type, function guest.Pointer, args ...guest.Word) []byte {
	object := p.NewObject("a string that is being returned", uint64(Size(p.Target)))
	p.Call(function, append([]guest.Word{object.Word()}, args...)...)
	result := At(p, object, char)
	text := bytes.Clone(result.Bytes())
	result.Destroy()
	p.FreeObject(object)
	return text
}
