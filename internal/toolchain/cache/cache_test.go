package cache

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

// noise does not shrink when it is compressed.
func noise(seed byte, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return data
}

func TestLeastRecentlyUsedGoesFirst(t *testing.T) {
	c := &Cache{Folder: t.TempDir(), MaxBytes: 2500}
	stranger := filepath.Join(c.Folder, "notes.txt")
	if err := os.WriteFile(stranger, noise(0, 5000), 0o600); err != nil {
		t.Fatal(err)
	}
	for i := range byte(2) {
		longAgo := time.Unix(int64(i), 0)
		if err := c.Put(Key{i}, noise(i, 1000)); err != nil || os.Chtimes(c.pathOf(Key{i}), longAgo, longAgo) != nil {
			t.Fatal("cannot add an old entry:", err)
		}
	}
	c.Get(Key{0})
	if err := c.Put(Key{2}, noise(2, 1000)); err != nil {
		t.Fatal(err)
	}
	for i, want := range []bool{true, false, true} {
		if _, isFound := c.Get(Key{byte(i)}); isFound != want {
			t.Errorf("entry %d is found: %v", i, isFound)
		}
	}
	if _, err := os.Stat(stranger); err != nil {
		t.Errorf("a file that is no entry was removed: %v", err)
	}
}

func TestEntriesAreWholeOrAbsent(t *testing.T) {
	c := &Cache{Folder: filepath.Join(t.TempDir(), "new"), MaxBytes: 300_000}
	var users sync.WaitGroup
	for user := range 8 {
		users.Go(func() {
			for turn := range 20 {
				number := byte((user + turn) % 5)
				want := noise(number, 100_000)
				if got, isFound := c.Get(Key{number}); isFound && !bytes.Equal(got, want) {
					t.Errorf("entry %d has the wrong contents", number)
				}
				_ = c.Put(Key{number}, want) // another user may trim it while it is written
			}
		})
	}
	users.Wait()
}
