package host

import (
	"io/fs"
	"syscall"
	"time"
)

// What a sandboxed program may add to its disk, in all its files together.
const (
	maxDiskBytes = 64 << 20
	maxDiskNames = 10_000
)

const (
	workingFolderName = "sandbox" // in the root
	creationMask      = 0o022     // the umask
)

// A memoryDisk is the file system of a sandbox: a tree of nodes that behaves as Linux's do, whatever the host is.
//
// Given fixtures, it has a working folder that starts out as they are, and a /tmp. Otherwise it has only a root that
// cannot be opened or changed, and temporary files.
//
// Paths and links are resolved in the tree alone. The fixtures are asked only for names that they have listed
// themselves, so nothing that a program passes ever reaches them.
type memoryDisk struct {
	fixtures      fs.FS
	clock         clock
	root, current *node
	workingFolder *node // where the program starts; nil without fixtures

	lastInode uint64
	blocks    int64 // that count against maxDiskBytes
	names     int   // how many more there are than at the start
}

func newMemoryDisk(fixtures fs.FS, clock clock) *memoryDisk {
	d := &memoryDisk{fixtures: fixtures, clock: clock}
	d.root = d.newSystemFolder(0o711)
	d.root.parent, d.current = d.root, d.root
	if fixtures == nil {
		return d
	}
	d.root.mode |= 0o755
	d.root.add("tmp", d.newSystemFolder(fs.ModeSticky|0o777))
	d.workingFolder = d.newFixture(".", fs.ModeDir|0o755)
	d.root.add(workingFolderName, d.workingFolder)
	d.current = d.workingFolder
	return d
}

func (d *memoryDisk) newSystemFolder(permissions fs.FileMode) *node {
	folder := d.newNode(fs.ModeDir|permissions, fixtureTime)
	folder.owner = superuser
	return folder
}

// now does not tick the clock, so that the use of files leaves a program's timings alone.
func (d *memoryDisk) now() time.Time { return time.Unix(fixedStart, 0).UTC().Add(d.clock.elapsed()) }

// claim counts more blocks as used, or fewer if the number is negative.
func (d *memoryDisk) claim(blocks int64) error {
	if blocks > maxDiskBytes/blockSize-d.blocks {
		return syscall.ENOSPC
	}
	d.blocks += blocks
	return nil
}
