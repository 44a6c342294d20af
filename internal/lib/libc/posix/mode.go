package posix

import "io/fs"

// The types of file, as d_type numbers them. st_mode has the same number in its top four bits.
const (
	fifoType            = 1
	characterDeviceType = 2
	directoryType       = 4
	blockDeviceType     = 6
	regularType         = 8
	symlinkType         = 10
	socketType          = 12
)

func typeOf(mode fs.FileMode) uint64 {
	switch {
	case mode&fs.ModeNamedPipe != 0:
		return fifoType
	case mode&fs.ModeCharDevice != 0:
		return characterDeviceType
	case mode&fs.ModeDir != 0:
		return directoryType
	case mode&fs.ModeDevice != 0:
		return blockDeviceType
	case mode&fs.ModeSymlink != 0:
		return symlinkType
	case mode&fs.ModeSocket != 0:
		return socketType
	}
	return regularType
}

// specialBits are the permissions that Go numbers in its own way.
var specialBits = map[uint32]fs.FileMode{0o4000: fs.ModeSetuid, 0o2000: fs.ModeSetgid, 0o1000: fs.ModeSticky}

// modeOf returns an st_mode.
func modeOf(mode fs.FileMode) uint64 {
	bits := typeOf(mode)<<12 | uint64(mode.Perm())
	for inC, inGo := range specialBits {
		if mode&inGo != 0 {
			bits |= uint64(inC)
		}
	}
	return bits
}

func permissionsOf(bits uint32) fs.FileMode {
	mode := fs.FileMode(bits).Perm()
	for inC, inGo := range specialBits {
		if bits&inC != 0 {
			mode |= inGo
		}
	}
	return mode
}
