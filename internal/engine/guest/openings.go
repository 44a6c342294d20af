package guest

import (
	"maps"
	"slices"
)

// An Opening numbers something that the program has to close. Zero is none.
type Opening uint64

// An OpenFile is what is known of an [Opening].
type OpenFile struct {
	Name   string
	Origin uint32 // the call stack that opened it, as [Engine.Here] names that
}

type openings struct {
	last  Opening
	files map[Opening]OpenFile
}

// NoteOpened records that the current call has given the program something to close.
func (p *Process) NoteOpened(name string) Opening {
	o := &p.openings
	if o.files == nil {
		o.files = map[Opening]OpenFile{}
	}
	o.last++
	o.files[o.last] = OpenFile{Name: name, Origin: p.Here()}
	return o.last
}

// NoteClosed forgets an opening, unless that is none or is forgotten already.
func (p *Process) NoteClosed(opening Opening) { delete(p.openings.files, opening) }

// OpenFiles returns what the program has yet to close, the oldest first.
func (p *Process) OpenFiles() (files []OpenFile) {
	for _, opening := range slices.Sorted(maps.Keys(p.openings.files)) {
		files = append(files, p.openings.files[opening])
	}
	return files
}
