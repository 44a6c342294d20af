package toolchain

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/irrun/irrun/internal/toolchain/cache"
)

// A compile is cached under a digest of all that it reads. Only the compiler can say what that is, since a new header
// may have come to hide an old one. So each run has it do the quick first phase of its work, and list the files.

// A fingerprint is that digest, as it is being made.
type fingerprint struct {
	hash    hash.Hash
	scratch *regexp.Regexp         // matches a scratch folder, whose name differs on every run
	files   map[string]fs.FileInfo // as they were when they were added
}

func scratchPattern() *regexp.Regexp {
	return regexp.MustCompile(regexp.QuoteMeta(filepath.Join(os.TempDir(), scratchPrefix)) + `\d+`)
}

func newFingerprint(command []string) *fingerprint {
	f := &fingerprint{
		hash:    sha256.New(),
		scratch: scratchPattern(),
		files:   map[string]fs.FileInfo{},
	}
	folder, _ := os.Getwd() // a compiler fails too if there is none
	f.addText(fmt.Appendf(nil, "%q in %q", command, folder))
	return f
}

func (f *fingerprint) addText(text []byte) {
	digest := sha256.Sum256(f.scratch.ReplaceAllLiteral(text, nil))
	f.hash.Write(digest[:])
}

// addFile adds a file if the path names an ordinary one. Those in a scratch folder are left out,
// since irrun has made them from other files that are added.
func (f *fingerprint) addFile(path string) {
	if f.files[path] != nil || f.scratch.MatchString(path) {
		return
	}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		f.files[path] = info
		f.addText(fmt.Appendf(nil, "%q %d %s", path, info.Size(), identityOf(path, info)))
	}
}

// identityOf is the digest of a file's contents. A large file, such as a compiler, is known by its date instead.
func identityOf(path string, info fs.FileInfo) string {
	const largest = 16 << 20
	if info.Size() > largest {
		return fmt.Sprint(info.ModTime().UnixNano())
	}
	file, err := os.Open(path)
	if err != nil {
		return err.Error()
	}
	defer func() { _ = file.Close() }()
	digest := sha256.New()
	_, err = io.Copy(digest, io.LimitReader(file, info.Size())) // a file of the kernel's may be endless
	return fmt.Sprintf("%x %v", digest.Sum(nil), err)
}

func (f *fingerprint) key() cache.Key { return cache.Key(f.hash.Sum(nil)) }

// isCurrent reports whether no file has changed since it was added.
func (f *fingerprint) isCurrent() bool {
	for path, old := range f.files {
		now, err := os.Stat(path)
		if err != nil || now.Size() != old.Size() || !now.ModTime().Equal(old.ModTime()) {
			return false
		}
	}
	return true
}

// A product is what comes of a compile that succeeds.
type product struct {
	text     []byte
	messages string
}

// cached returns the product of an earlier compile that read the same, or else compiles and keeps the product.
// survey returns nil if it cannot tell all that the compile would read. It passes on the dependencies that it finds.
func (t Toolchain) cached(survey func() *fingerprint, compile func() (product, error)) (product, error) {
	if t.Cache == nil && t.OnDependency == nil {
		return compile()
	}
	read := survey()
	if t.Cache == nil || read == nil {
		return compile()
	}
	if entry, isFound := t.Cache.Get(read.key()); isFound {
		line, text, _ := bytes.Cut(entry, []byte("\n"))
		if kept := (product{text: text}); json.Unmarshal(line, &kept.messages) == nil {
			return kept, nil
		}
	}
	made, err := compile()
	if err == nil && read.isCurrent() { // the user may have saved a file meanwhile
		line, _ := json.Marshal(made.messages)
		_ = t.Cache.Put(read.key(), append(append(line, '\n'), made.text...)) // the run is none the worse without it
	}
	return made, err
}

// dependOn leaves out the files in a scratch folder, which is soon removed.
func (t Toolchain) dependOn(paths ...string) {
	if t.OnDependency == nil {
		return
	}
	scratch := scratchPattern()
	for _, path := range paths {
		if !scratch.MatchString(path) {
			t.OnDependency(path)
		}
	}
}
