package cli

import (
	"io"
	"sync"
)

// A keptInput gives several runs the same input, and reads no more of it than they ask for.
// A run that has ended may have left a read behind, which must not keep the next from what has come already.
type keptInput struct {
	reading sync.Mutex // is held during a read of the source
	source  io.Reader

	mutex sync.Mutex
	kept  []byte
	err   error
}

func (k *keptInput) replay() io.Reader { return &inputReplay{keptInput: k} }

// from returns what has been kept from an offset on, or else how the input has ended, if it has.
func (k *keptInput) from(offset int) ([]byte, error) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	switch {
	case offset < len(k.kept):
		return k.kept[offset:], nil
	case k.source == nil:
		return nil, io.EOF
	}
	return nil, k.err
}

// readAt reads the source, unless another run has got past the offset first.
func (k *keptInput) readAt(offset int, scratch []byte) {
	k.reading.Lock()
	defer k.reading.Unlock()
	if rest, err := k.from(offset); rest != nil || err != nil {
		return
	}
	count, err := k.source.Read(scratch)
	k.mutex.Lock()
	defer k.mutex.Unlock()
	k.kept, k.err = append(k.kept, scratch[:count]...), err
}

type inputReplay struct {
	*keptInput
	offset int
}

func (r *inputReplay) Read(buffer []byte) (int, error) {
	rest, err := r.from(r.offset)
	if rest == nil && err == nil {
		r.readAt(r.offset, buffer)
		rest, err = r.from(r.offset)
	}
	count := copy(buffer, rest)
	r.offset += count
	return count, err
}
