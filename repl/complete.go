package repl

// complete is the session's [completer].
func (s *session) complete(line string) (start int, words []string) {
	for _, each := range commands() {
		words = append(words, ":"+each.name)
	}
	return 0, words
}
