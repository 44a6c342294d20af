package containers

import "github.com/irrun/irrun/internal/engine/guest"

// A ring works on the nodes of a list, which begin with links to the next and the previous.
// The list object is a node too, and stands for end().
type ring struct{ links }

const (
	nextField     = 0
	previousField = 8
)

func ringOf(p *guest.Process) ring { return ring{links{p}} }

func (r ring) next(node guest.Pointer) guest.Pointer { return r.link(node, nextField) }

func (r ring) previous(node guest.Pointer) guest.Pointer { return r.link(node, previousField) }

func (r ring) join(first, second guest.Pointer) {
	r.setLink(first, nextField, second)
	r.setLink(second, previousField, first)
}

// size counts the nodes besides the head.
// It faults unless each link is matched by one back, which guarantees that the walk returns to the head.
func (r ring) size(head guest.Pointer) (count int) {
	for node := head; ; count++ {
		next := r.next(node)
		if !r.previous(next).Equal(node) {
			r.corrupt(node, "a list")
		}
		node = next
		if node.Equal(head) {
			return count
		}
	}
}

// enclose makes a head's list run from first to last, which were another head's.
// If that list was empty, first and last are the old head itself.
func (r ring) enclose(head, first, last, oldHead guest.Pointer) {
	if first.Equal(oldHead) {
		first, last = head, head
	}
	r.join(head, first)
	r.join(last, head)
}

func listHook(p *guest.Process, node, before guest.Pointer) {
	r := ringOf(p)
	r.join(r.previous(before), node)
	r.join(node, before)
}

func listUnhook(p *guest.Process, node guest.Pointer) {
	r := ringOf(p)
	r.join(r.previous(node), r.next(node))
}

// listTransfer moves the nodes from first up to end in front of another.
func listTransfer(p *guest.Process, before, first, end guest.Pointer) {
	if before.Equal(end) {
		return
	}
	r := ringOf(p)
	last := r.previous(end)
	r.join(r.previous(first), end)
	r.join(r.previous(before), first)
	r.join(last, before)
}

func listReverse(p *guest.Process, head guest.Pointer) {
	r := ringOf(p)
	node := head
	for range r.size(head) + 1 {
		next := r.next(node)
		r.setLink(node, nextField, r.previous(node))
		r.setLink(node, previousField, next)
		node = next
	}
}

func listSwap(p *guest.Process, a, b guest.Pointer) {
	r := ringOf(p)
	first, last := r.next(a), r.previous(a)
	r.enclose(a, r.next(b), r.previous(b), b)
	r.enclose(b, first, last, a)
}

func listH() guest.Library {
	const node = "std::__detail::_List_node_base"
	return guest.Library{Header: "list", Functions: []guest.Function{
		guest.Proc2(node+"::_M_hook("+node+"*)", listHook),
		guest.Proc1(node+"::_M_unhook()", listUnhook),
		guest.Proc3(node+"::_M_transfer("+node+"*, "+node+"*)", listTransfer),
		guest.Proc1(node+"::_M_reverse()", listReverse),
		guest.Proc2(node+"::swap("+node+"&, "+node+"&)", listSwap),
	}}
}
