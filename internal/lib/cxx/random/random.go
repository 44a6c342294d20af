// Package random is std::random_device, the one part of <random> that is not a template,
// and the generator of libc++'s random_shuffle.
//
// A device draws from the host, so a sandboxed run repeats.
package random

import (
	"encoding/binary"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

func draw(p *guest.Process) uint32 {
	var bits [4]byte
	p.Host.Random(bits[:])
	return binary.LittleEndian.Uint32(bits[:])
}

func entropy(*guest.Process) float64 { return 32 }

// Libraries returns the header that this package serves.
func Libraries(of abi.CxxLibrary) []guest.Library {
	if of == abi.Libcxx {
		return []guest.Library{libcxxH()}
	}
	return []guest.Library{libstdcxxH()}
}
