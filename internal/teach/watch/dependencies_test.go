package watch

import (
	"os"
	"testing"
	"time"
)

func TestEveryWayOfSavingIsSeen(t *testing.T) {
	t.Chdir(t.TempDir())
	date := time.Unix(1e9, 0)
	write := func(name, text string, date time.Time) error {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			return err
		}
		return os.Chtimes(name, date, date)
	}
	var read dependencies
	read.add("a.h")
	for _, save := range []struct {
		name string
		do   func() error
	}{
		{"creation", func() error { return write("a.h", "1", date) }},
		{"the same date", func() error { return write("a.h", "22", date) }},
		{"a rename", func() error { _ = write("new", "33", date); return os.Rename("new", "a.h") }},
		{"the same size", func() error { return write("a.h", "44", date.Add(time.Minute)) }},
		{"removal", func() error { return os.Remove("a.h") }},
	} {
		if read.poll() {
			t.Errorf("a change is seen before %s", save.name)
		}
		if err := save.do(); err != nil {
			t.Fatal(err)
		}
		if !read.poll() {
			t.Errorf("%s is not seen", save.name)
		}
	}
}
