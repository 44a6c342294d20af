package diagnose

import "slices"

// A flowGraph holds all the ways by which the bits may have come to some nodes.
type flowGraph struct {
	ends    []flowNode
	sources map[flowNode][]flowNode
}

func (s *flowSearch) graphTo(ends []flowNode) flowGraph {
	g := flowGraph{ends, map[flowNode][]flowNode{}}
	for pending := slices.Clone(ends); len(pending) > 0; pending = pending[1:] {
		node := pending[0]
		if _, isDone := g.sources[node]; isDone {
			continue
		}
		if len(g.sources) < maxVisits {
			g.sources[node] = s.sourcesOf(node)
		} else {
			g.sources[node] = sourceOnly
		}
		pending = append(pending, g.sources[node]...)
	}
	return g
}

// shortestWay returns a way that avoids an instruction's nodes of one kind, earliest first, or false if there is none.
func (g flowGraph) shortestWay(avoided flowNode) (way []flowNode, exists bool) {
	type link struct {
		node  flowNode
		later *link
	}
	var pending []*link
	for _, end := range g.ends {
		pending = append(pending, &link{node: end})
	}
	for seen := map[flowNode]bool{}; len(pending) > 0; pending = pending[1:] {
		at := pending[0]
		if at.node.kind == flowSource {
			for each := at.later; each != nil; each = each.later {
				way = append(way, each.node)
			}
			return way, true
		}
		if seen[at.node] || at.node.kind == avoided.kind && at.node.in == avoided.in {
			continue
		}
		seen[at.node] = true
		for _, source := range g.sources[at.node] {
			pending = append(pending, &link{source, at})
		}
	}
	return nil, false
}

// certainWay returns the writes, arguments and returns that lie on every way, earliest first.
// It leaves out a call that the bits have only passed through.
func (g flowGraph) certainWay() (certain []flowNode) {
	way, _ := g.shortestWay(flowNode{})
	for _, node := range way {
		if node.kind != flowValue {
			certain = append(certain, node)
			continue
		}
		entry := slices.IndexFunc(certain, func(earlier flowNode) bool {
			return earlier.kind == flowArgument && earlier.in == node.in && earlier.calls == node.calls
		})
		if entry >= 0 {
			certain = certain[:entry]
		}
	}
	return slices.DeleteFunc(certain, func(node flowNode) bool {
		_, canBeAvoided := g.shortestWay(node)
		return canBeAvoided
	})
}
