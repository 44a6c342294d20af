package repl

func memoryCommands() []command {
	return []command{
		{"leaks", nil, "", "the blocks that would be leaks if the program ended now", (*session).leaks, false},
	}
}

func (s *session) leaks(string) error {
	s.out.Leaks(s.debugger.Summary(true).Leaks, true)
	return nil
}
