package trace

// A Narration is what a lesson says about a run. Any other run has none.
type Narration struct {
	Scenes []Scene `json:"scenes"` // all of the lesson's, with those of its other runs
	// These are set if the prose speaks of what a page does not show at first.
	WantsAddresses bool `json:"wantsAddresses,omitempty"`
	WantsAllocator bool `json:"wantsAllocator,omitempty"`
}

// A Scene is prose, and the step that it speaks of.
type Scene struct {
	Title string      `json:"title"`
	Prose []Paragraph `json:"prose"`
	Step  int         `json:"step"`
	// IsCollection is set if the prose speaks of the collection at the step, and not just of its result.
	IsCollection bool `json:"isCollection,omitempty"`
	// Page is empty for a scene of this run. For any other it names the file, in the same folder, that plays it.
	Page string `json:"page,omitempty"`
}

// A Paragraph is one line of running text, or some lines of code.
type Paragraph struct {
	Text   string `json:"text"`
	IsCode bool   `json:"isCode,omitempty"`
}
