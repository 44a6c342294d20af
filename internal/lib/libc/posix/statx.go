package posix

import (
	"time"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// statx gives all that stat does, whatever is asked for. Its struct is the same on every Linux.
func statx(p *guest.Process, directory int32, path guest.Pointer, flags int32, _ uint32, at guest.Pointer) int32 {
	if path.IsNull() && at.IsNull() { // which is how Rust's std asks whether the kernel has the call
		return errno.Fail(p, errno.EFAULT)
	}
	return describeAt(p, directory, path, flags, func(info host.Info) { p.Store(at, encodeStatx(info)) })
}

var statxLayout = statLayout{
	bytes: 256, blockSize: member{4, 4}, links: member{16, 4}, user: member{20, 4}, group: member{24, 4},
	mode: member{28, 2}, inode: member{32, 8}, size: member{40, 8}, blocks: member{48, 8},
}

func encodeStatx(info host.Info) []byte {
	const basicFields = 0x7ff
	record := statxLayout.encode(info)
	member{0, 4}.put(record, basicFields)
	for offset, instant := range map[int]time.Time{64: info.Accessed, 96: info.Changed, 112: info.Modified} {
		if !instant.IsZero() {
			member{offset, 8}.put(record, uint64(instant.Unix()))
			member{offset + 8, 4}.put(record, uint64(instant.Nanosecond()))
		}
	}
	for offset, device := range map[int]uint64{128: info.SpecialDevice, 136: info.Device} {
		member{offset, 4}.put(record, uint64(majorOf(nil, device)))
		member{offset + 4, 4}.put(record, uint64(minorOf(nil, device)))
	}
	return record
}

// glibc's dev_t has the low bits of both numbers in its low half, where old programs expect them.

func majorOf(_ *guest.Process, device uint64) uint32 {
	return uint32(device>>8&0xfff | device>>32&^0xfff)
}
func minorOf(_ *guest.Process, device uint64) uint32 { return uint32(device&0xff | device>>12&^0xff) }

func deviceOf(_ *guest.Process, major, minor uint32) uint64 {
	return uint64(major&^0xfff)<<32 | uint64(minor&^0xff)<<12 | uint64(major&0xfff)<<8 | uint64(minor&0xff)
}
