package watch

import (
	"context"
	"io/fs"
	"os"
	"sync"
	"time"
)

// dependencies are the files that a recording was made from. They are polled by name, which works on every file
// system, and however an editor saves.
type dependencies struct {
	mutex sync.Mutex
	seen  map[string]fs.FileInfo // nil for a file that is missing
}

func (d *dependencies) add(path string) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.seen == nil {
		d.seen = map[string]fs.FileInfo{}
	}
	if _, isKnown := d.seen[path]; !isKnown {
		d.seen[path], _ = os.Stat(path)
	}
}

// awaitSave returns once a file has changed and then all have stood still for a tick, since a save has several steps.
func (d *dependencies) awaitSave(ctx context.Context, ticks <-chan time.Time) {
	for isSaving := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		hasChanged := d.poll()
		if isSaving && !hasChanged {
			return
		}
		isSaving = hasChanged
	}
}

// poll reports whether any file has changed since it was last seen.
func (d *dependencies) poll() (hasChanged bool) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	for path, old := range d.seen {
		now, _ := os.Stat(path)
		d.seen[path] = now
		hasChanged = hasChanged || !isUnchanged(old, now)
	}
	return hasChanged
}

func isUnchanged(old, now fs.FileInfo) bool {
	if old == nil || now == nil {
		return old == now
	}
	return os.SameFile(old, now) && old.Size() == now.Size() && old.ModTime().Equal(now.ModTime())
}
