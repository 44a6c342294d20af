package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/irrun/irrun/internal/support/textfile"
)

// The limits on all the response files of one command line.
const (
	maxResponseFiles = 1000
	maxResponseBytes = 16 << 20
)

// expandResponseFiles replaces each word @FILE with the words in FILE, as LLVM's tools do.
// A word stays as it is if there is no such file.
func expandResponseFiles(words []string) ([]string, error) {
	var e expansion
	err := e.add(words)
	return e.words, err
}

type expansion struct {
	words        []string
	files, bytes int // read so far
}

func (e *expansion) add(words []string) error {
	for _, word := range words {
		path, isMarked := strings.CutPrefix(word, "@")
		if !isMarked || !exists(path) {
			e.words = append(e.words, word)
			continue
		}
		text, err := e.read(path)
		if err != nil {
			return describeReadError("the response file "+path, err)
		}
		if err := e.add(splitResponseFile(text)); err != nil {
			return err
		}
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (e *expansion) read(path string) (string, error) {
	if e.files++; e.files > maxResponseFiles {
		return "", fmt.Errorf("over %d have been read; does it name itself?", maxResponseFiles)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(io.LimitReader(file, int64(maxResponseBytes-e.bytes+1)))
	if err := errors.Join(err, file.Close()); err != nil {
		return "", err
	}
	if e.bytes += len(data); e.bytes > maxResponseBytes {
		return "", fmt.Errorf("response files may hold %d MiB in all", maxResponseBytes>>20)
	}
	return textfile.Normalize(data)
}

// splitResponseFile differs from a shell: there are no comments or empty words, and a backslash escapes within
// either kind of quotes. On Windows a backslash is a part of a path.
func splitResponseFile(text string) (words []string) {
	var word []byte
	var openQuote byte
	endWord := func() {
		if len(word) > 0 {
			words, word = append(words, string(word)), word[:0]
		}
	}
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && !os.IsPathSeparator(c) && i+1 < len(text):
			i++
			word = append(word, text[i])
		case openQuote != 0 && c == openQuote:
			openQuote = 0
		case openQuote == 0 && (c == '"' || c == '\''):
			openQuote = c
		case openQuote == 0 && strings.IndexByte(" \t\r\n", c) >= 0:
			endWord()
		default:
			word = append(word, c)
		}
	}
	endWord()
	return words
}
