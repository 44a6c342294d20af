package posix

import "io/fs"

// typeOf returns a file's type as d_type has it. st_mode has the same number in its top four bits.
func typeOf(mode fs.FileMode) uint64 {
	switch {
	case mode&fs.ModeNamedPipe != 0:
		return 1
	case mode&fs.ModeCharDevice != 0:
		return 2
	case mode&fs.ModeDir != 0:
		return 4
	case mode&fs.ModeDevice != 0:
		return 6
	case mode&fs.ModeSymlink != 0:
		return 10
	case mode&fs.ModeSocket != 0:
		return 12
	}
	return 8
}

// specialBits are the permissions that Go numbers in its own way.
var specialBits = map[uint32]fs.FileMode{0o4000: fs.ModeSetuid, 0o2000: fs.ModeSetgid, 0o1000: fs.ModeSticky}

// modeOf returns an st_mode.
func modeOf(mode fs.FileMode) uint64 {
	bits := typeOf(mode)<<12 | uint64(mode.Perm())
	for theirs, ours := range specialBits {
		if mode&ours != 0 {
			bits |= uint64(theirs)
		}
	}
	return bits
}

func permissionsOf(bits uint32) fs.FileMode {
	mode := fs.FileMode(bits).Perm()
	for theirs, ours := range specialBits {
		if bits&theirs != 0 {
			mode |= ours
		}
	}
	return mode
}
