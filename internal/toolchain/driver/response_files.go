package driver

import (
	"fmt"
	"os"
	"strings"

	"github.com/google/shlex"

	"github.com/irrun/irrun/internal/support/files"
	"github.com/irrun/irrun/internal/support/textfile"
)

// maxResponseFiles stops one that names itself.
const maxResponseFiles = 1000

// withResponseFiles replaces each word such as @objects.rsp by the words in that file. As in clang,
// a word that names no file stays as it is, like the linker's @rpath/libz.dylib.
func withResponseFiles(words []string) (expanded []string, err error) {
	for count := 0; len(words) > 0; {
		word := words[0]
		words = words[1:]
		path, isMarked := strings.CutPrefix(word, "@")
		if !isMarked || !files.IsRegular(path) {
			expanded = append(expanded, word)
			continue
		}
		if count++; count > maxResponseFiles {
			return nil, fmt.Errorf("there are over %d response files; does %s name itself?", maxResponseFiles, path)
		}
		inside, err := wordsIn(path)
		if err != nil {
			return nil, fmt.Errorf("cannot read the response file %s: %w", path, err)
		}
		words = append(inside, words...)
	}
	return expanded, nil
}

func wordsIn(path string) ([]string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, err := textfile.Normalize(data)
	if err != nil {
		return nil, err
	}
	return shlex.Split(text)
}
