package host

import "io/fs"

// A writeCount records writes apart from the other answers. Nearly all of them succeed whole,
// so a count of them is enough to play them again, and a tape does not grow with the output.
type writeCount struct {
	made, played uint64
	failures     map[uint64]failedWrite // by their place in the count
}

type failedWrite struct {
	count int
	err   error
}

func (t taped) Write(done <-chan struct{}, file Handle, data []byte) (int, error) {
	if t.isRewinding {
		return 0, fs.ErrClosed
	}
	w := &t.writes
	w.played++
	if w.played <= w.made {
		if failure, hasFailed := w.failures[w.played]; hasFailed {
			return failure.count, failure.err
		}
		return len(data), nil
	}
	w.made++
	count, err := t.world.Write(done, file, data)
	if err != nil || count != len(data) {
		t.charge(0)
		if !t.isCut {
			w.failures[w.made] = failedWrite{count: count, err: err}
		}
	}
	return count, err
}
