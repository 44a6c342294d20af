package ir

const nodesPerPage = 85 // which fill a block of 2 KiB

// A nodeTable holds the numbered nodes of one source. It is read-only once the parser is done.
type nodeTable struct {
	source *Source
	pages  []*[nodesPerPage]Node
	sparse map[uint32]*Node // for numbers too high for a source of this size
}

func (t *nodeTable) isDense(number uint32) bool {
	const shortestDefinition = len("!0 = !{}")
	return int(number) < len(t.source.Text)/shortestDefinition
}

// get returns nil for a number that has not been added.
func (t *nodeTable) get(number uint32) *Node {
	page := int(number / nodesPerPage)
	if page < len(t.pages) && t.pages[page] != nil {
		if node := &t.pages[page][number%nodesPerPage]; node.isNumbered() {
			return node
		}
	}
	return t.sparse[number]
}

// add returns a node that is not defined yet.
func (t *nodeTable) add(number uint32) *Node {
	var node *Node
	if t.isDense(number) {
		node = &t.page(int(number / nodesPerPage))[number%nodesPerPage]
	} else {
		node = &Node{}
		t.sparse[number] = node
	}
	node.table, node.number = t, number
	return node
}

func (t *nodeTable) page(index int) *[nodesPerPage]Node {
	for len(t.pages) <= index {
		t.pages = append(t.pages, nil)
	}
	if t.pages[index] == nil {
		t.pages[index] = new([nodesPerPage]Node)
	}
	return t.pages[index]
}
