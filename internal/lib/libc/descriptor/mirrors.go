package descriptor

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/engine/host"
	"github.com/irrun/irrun/internal/engine/memory"
)

// A mirrorSet holds a process's mappings of files. Each is a copy of the file in the program's memory: a mirror.
//
// Mirror and file are brought together whenever the program could tell them apart. Its stores go to the file
// before that is read or written, and what it writes to the file comes back to the mirror. Other processes
// see the stores after msync, fsync, munmap, a sleep, or the end of the run.
type mirrorSet struct {
	process *guest.Process
	all     []*mirror
}

var mirrorSets = guest.NewState(func(p *guest.Process) *mirrorSet { return &mirrorSet{process: p} })

// An identity tells whether two open files are the same file on disk.
type identity struct {
	device, inode uint64
	path          string // where the system has no inodes
}

func (f *File) identify() (identity, error) {
	if f.identity == nil {
		info, err := f.Describe()
		if err != nil {
			return identity{}, err
		}
		f.identity = &identity{device: info.Device, inode: info.Inode}
		if info.Inode == 0 {
			f.identity.path = f.Path
		}
	}
	return *f.identity, nil
}

// Map makes pages show a regular file from an offset on. They must be mapped already, and hold zeros.
func Map(p *guest.Process, file *File, offset int64, at guest.Pointer, size uint64, isShared bool) error {
	if _, err := file.identify(); err != nil {
		return err
	}
	set, made := mirrorSets.Of(p), newMirror(p, file, offset, at, size, isShared)
	if err := set.store(file, offset, made.end()); err != nil {
		return err
	}
	file.references++
	set.all = append(set.all, made)
	return made.fill()
}

// MapLike is Map for the file that lies behind another address, from the same offset on.
func MapLike(p *guest.Process, original, at guest.Pointer, size uint64) error {
	for _, each := range mirrorSets.Of(p).all {
		if from, to := each.offsetsOf(original, 1); from < to {
			return Map(p, each.file, from, at, size, each.isShared)
		}
	}
	return nil
}

// Unmap stores what has changed in a range, and makes it show no file.
func Unmap(p *guest.Process, at guest.Pointer, size uint64) error {
	set := mirrorSets.Of(p)
	var kept []*mirror
	var failure error
	for _, each := range set.all {
		from, to := each.offsetsOf(at, size)
		if from >= to {
			kept = append(kept, each)
			continue
		}
		failure = cmp.Or(failure, each.store(from, to))
		rest := each.without(from, to)
		each.file.references += len(rest)
		failure = cmp.Or(failure, each.file.release())
		kept = append(kept, rest...)
	}
	set.all = kept
	return failure
}

// Synchronize is msync. If it is to be durable, it waits for the disk.
func Synchronize(p *guest.Process, at guest.Pointer, size uint64, isDurable bool) error {
	for _, each := range mirrorSets.Of(p).all {
		from, to := each.offsetsOf(at, size)
		if from >= to || !each.isShared {
			continue
		}
		err := cmp.Or(each.store(from, to), each.load(from, to))
		if err == nil && isDurable {
			err = each.file.device.Sync()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Revert drops the program's changes to the private copies of files in a range.
func Revert(p *guest.Process, at guest.Pointer, size uint64) error {
	for _, each := range mirrorSets.Of(p).all {
		if from, to := each.offsetsOf(at, size); from < to && !each.isShared {
			each.forget(from, to)
			if err := each.load(from, to); err != nil {
				return err
			}
		}
	}
	return nil
}

// MayWriteThrough reports whether a range may be made writable.
// It may not if it has a shared mapping of a file that was opened only for reading.
func MayWriteThrough(p *guest.Process, at guest.Pointer, size uint64) bool {
	return !slices.ContainsFunc(mirrorSets.Of(p).all, func(each *mirror) bool {
		from, to := each.offsetsOf(at, size)
		return from < to && each.isShared && !Writable(each.file.Flags)
	})
}

// RefuseAliases ends the run if a range shares some bytes of a file with another, and either can be written.
// A store to one would have to show in the other at once.
func RefuseAliases(p *guest.Process, at guest.Pointer, size uint64) {
	all := mirrorSets.Of(p).all
	for _, first := range all {
		if from, to := first.offsetsOf(at, size); from >= to || !first.isShared {
			continue
		}
		for _, second := range all {
			if second == first || !second.isShared || *second.file.identity != *first.file.identity {
				continue
			}
			from, to := max(first.offset, second.offset), min(first.end(), second.end())
			if from < to && (first.has(memory.Writable, from, to) || second.has(memory.Writable, from, to)) {
				p.Unsupported("the program has two shared mappings of one part of a file, " +
					"and irrun cannot keep them alike when one is written")
			}
		}
	}
}

// of returns the mirrors of a file.
func (s *mirrorSet) of(file *File) (found []*mirror) {
	if len(s.all) == 0 {
		return nil
	}
	wanted, err := file.identify()
	for _, each := range s.all {
		if err == nil && *each.file.identity == wanted {
			found = append(found, each)
		}
	}
	return found
}

// store brings a range of a file up to date with its mirrors.
func (s *mirrorSet) store(file *File, from, to int64) (err error) {
	for _, each := range s.of(file) {
		err = cmp.Or(err, each.store(from, to))
	}
	return err
}

// load is the reverse of store, and also takes note of the file's size.
func (s *mirrorSet) load(file *File, from, to int64) (err error) {
	for _, each := range s.of(file) {
		err = cmp.Or(err, each.load(from, to))
	}
	return err
}

// followSize brings a file's mirrors up to date after it has grown or shrunk.
func (s *mirrorSet) followSize(file *File) error { return s.load(file, 0, 0) }

// An effect is what a transfer does to a file.
type effect bool

const (
	readsFile  effect = false
	writesFile effect = true
)

// around runs a read or a write at the file's position, and keeps the file and its mirrors alike.
func (s *mirrorSet) around(file *File, size int, does effect, transfer func() (int, error)) (int, error) {
	if len(s.of(file)) == 0 {
		return transfer()
	}
	from, err := file.Seek(0, io.SeekCurrent)
	if err == nil {
		err = s.store(file, from, from+int64(size))
	}
	if err != nil {
		return 0, err
	}
	count, err := transfer()
	if does == writesFile {
		err = cmp.Or(err, s.load(file, from, from+int64(count)))
	}
	return count, err
}

// Share implements [guest.Sharer].
func (s *mirrorSet) Share(*guest.Process) {
	for _, each := range s.all {
		if !each.isShared {
			continue
		}
		if err := each.store(each.offset, each.end()); err == nil { // Flush tries again, and reports a failure
			_ = each.load(each.offset, each.end())
		}
	}
}

// Flush implements [guest.Flusher]. The program can no longer be told of a failure, so the user is.
func (s *mirrorSet) Flush(p *guest.Process) {
	for _, each := range s.all {
		if err := each.store(each.offset, each.end()); err != nil {
			report := fmt.Appendf(nil, "irrun: stores to a mapped file were lost: %v\n", err)
			_, _ = p.Host.Write(p.Done(), host.Stderr, report)
		}
	}
}

// Close implements [guest.Closer]. Stores reach their file even if the run has ended without a flush.
func (s *mirrorSet) Close(p *guest.Process) {
	s.Flush(p)
	for _, each := range s.all {
		_ = each.file.release() // the program is no longer there to be told
	}
	s.all = nil
}
