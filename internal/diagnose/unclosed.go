package diagnose

// An OpenFile is a stream, a directory or a descriptor that the program has opened and not closed.
type OpenFile struct {
	// Name is the path as the program gave it. What has no path has a name such as "<pipe>".
	Name string
	// Stack is where it was opened, with recursion folded out.
	Stack Stack
}

// Unclosed returns the files that the program has yet to close, the oldest first.
func (d *Describer) Unclosed() (files []OpenFile) {
	for _, each := range d.machine.Process.OpenFiles() {
		files = append(files, OpenFile{Name: each.Name, Stack: d.recordedStack(each.Origin)})
	}
	return files
}
