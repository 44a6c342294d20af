package flow

import (
	"errors"
	"fmt"
	"slices"

	"github.com/irrun/irrun/internal/analysis/cfg"
	"github.com/irrun/irrun/internal/engine/bytecode"
)

// This file is the graph checker. It states what the compiler must hand over and what
// every pass must preserve. Being a test file, it adds nothing to the program.

// check returns the first rule that a graph breaks, or nil. It changes nothing.
func (g *Graph) check() error {
	if len(g.Blocks) == 0 {
		return errors.New("there is no entry block")
	}
	c := &checker{Graph: g, positions: map[*Block]int{}}
	for i, block := range g.Blocks {
		if _, isListed := c.positions[block]; isListed {
			return fmt.Errorf("block %d is listed twice", i)
		}
		c.positions[block] = i
	}
	if err := c.checkEach(g.Blocks, c.checkEdges, c.checkEnding, c.checkNodes); err != nil {
		return err
	}
	// The rest relies on sound edges and operands, and applies only to code that can run.
	c.dominators = cfg.NewDominators(g.Blocks[0], len(g.Blocks), appendSuccessors)
	c.findWritesAndPredecessors()
	return c.checkEach(c.dominators.Order(), c.checkPosition, c.checkHome, c.checkWrites, c.checkReads)
}

type checker struct {
	*Graph
	positions    map[*Block]int // in Graph.Blocks
	dominators   *cfg.Dominators[*Block]
	predecessors map[*Block][]*Block
	firstWrites  map[regInBlock]int // the index of the first node that writes the register
	writers      map[Reg]*Block     // of the registers that are written once
	isSetOnEntry map[regInBlock]bool
}

type regInBlock struct {
	reg   Reg
	block *Block
}

func (c *checker) checkEach(blocks []*Block, rules ...func(*Block) error) error {
	for _, rule := range rules {
		for _, block := range blocks {
			if err := rule(block); err != nil {
				return fmt.Errorf("block %d: %w", c.positions[block], err)
			}
		}
	}
	return nil
}

func (c *checker) checkEdges(block *Block) error {
	for _, next := range appendSuccessors(nil, block) {
		position, isListed := c.positions[next]
		if !isListed {
			return errors.New("an edge leaves the graph")
		}
		if position == 0 {
			return errors.New("an edge leads to the entry")
		}
	}
	return nil
}

// checkEnding wants a block's edges to be those that its last node can take.
func (c *checker) checkEnding(block *Block) error {
	last := bytecode.Instr{Op: bytecode.Move} // an empty block ends as any plain node does
	if len(block.Nodes) > 0 {
		last = block.last().Instr
	}
	if last.Op.Stops() != (block.Next == nil) {
		return errors.New("it must have a next block exactly if its last node does not stop")
	}
	fewest, most := 0, 0
	switch {
	case last.Op.Jumps():
		fewest, most = 1, 1
	case last.Op.Switches():
		fewest, most = int(last.Y), int(last.Y)
	case last.Op.Calls():
		most = 1
	}
	if len(block.Targets) < fewest || len(block.Targets) > most {
		return fmt.Errorf("its ending does not take %d targets", len(block.Targets))
	}
	return nil
}

func (c *checker) checkNodes(block *Block) error {
	for i := range block.Nodes {
		node := &block.Nodes[i]
		var err error
		switch {
		case node.Op >= bytecode.NumOps:
			return fmt.Errorf("node %d has no valid operation", i)
		case node.Op == bytecode.Jump:
			err = errors.New("a plain jump must be an edge")
		case node.Op.EndsBlock() && i != len(block.Nodes)-1:
			err = errors.New("it must end its block")
		case node.Op.MayFault() && node.Source.Instruction == nil:
			err = errors.New("it may fault, but has no source to blame")
		}
		node.Extents(func(first Reg, words uint64, role bytecode.Role) {
			err = errors.Join(err, c.checkOperand(node, first, words, role))
		})
		if err != nil {
			return fmt.Errorf("node %d (%v): %w", i, node.Op, err)
		}
	}
	return nil
}

func (c *checker) checkOperand(node *Node, first Reg, words uint64, role bytecode.Role) error {
	end := uint64(first) + words
	switch {
	case words == 0:
		return nil
	case first >= Window:
		if end > uint64(Window+c.windowWords) {
			return errors.New("an operand lies past the window")
		}
		return nil
	case int(first) >= c.Registers():
		return fmt.Errorf("r%d does not exist", first)
	case first == bytecode.Link, first == bytecode.Zero && role != bytecode.Use:
		return fmt.Errorf("r%d is reserved", first)
	}
	group := c.groupOf(first)
	if end > uint64(group.first+group.words) {
		return fmt.Errorf("the run from r%d leaves its group", first)
	}
	if group.kind == Constant && role != bytecode.Use && !node.Op.SetsConstant() {
		return fmt.Errorf("the constant r%d is computed", first)
	}
	return nil
}

// checkPosition wants a block after its dominators, since the passes go through the blocks in order.
func (c *checker) checkPosition(block *Block) error {
	parent := c.dominators.Parent(block)
	for parent != nil && parent.IsEdge {
		parent = c.dominators.Parent(parent)
	}
	if parent != nil && c.positions[parent] > c.positions[block] {
		return errors.New("it comes before a block that dominates it")
	}
	return nil
}

func (c *checker) checkHome(block *Block) error {
	switch home := block.HoistTo; {
	case (home != nil) != (block.Depth > 0):
		return errors.New("it must have a home exactly if it is in a loop")
	case home != nil && (home.Depth > 0 || !c.dominators.Dominates(home, block)):
		return errors.New("its home must dominate it, and be in no loop")
	}
	return nil
}

// eachRegister visits every virtual register that a node reads or writes, the reads first.
func eachRegister(node *Node, visit func(Reg, bytecode.Role)) {
	node.Extents(func(first Reg, words uint64, role bytecode.Role) {
		for reg := first; !isReserved(first) && reg < first+Reg(words); reg++ {
			visit(reg, role)
		}
	})
}

func (c *checker) findWritesAndPredecessors() {
	c.predecessors = map[*Block][]*Block{}
	c.firstWrites = map[regInBlock]int{}
	c.writers = map[Reg]*Block{}
	c.isSetOnEntry = map[regInBlock]bool{}
	for _, block := range c.dominators.Order() {
		block.eachSuccessor(func(next *Block) { c.predecessors[next] = append(c.predecessors[next], block) })
		for i := range slices.Backward(block.Nodes) {
			eachRegister(&block.Nodes[i], func(reg Reg, role bytecode.Role) {
				if role == bytecode.Def {
					c.firstWrites[regInBlock{reg: reg, block: block}] = i
				}
			})
		}
	}
}

// checkWrites holds a Value or a Constant to one block. There it may be built up in several nodes.
func (c *checker) checkWrites(block *Block) (err error) {
	for i := range block.Nodes {
		eachRegister(&block.Nodes[i], func(reg Reg, role bytecode.Role) {
			if role == bytecode.Use || !c.groupOf(reg).kind.isWrittenOnce() {
				return
			}
			if writer := c.writers[reg]; reg < c.endOfParams || writer != nil && writer != block {
				err = fmt.Errorf("r%d is written in more than one place", reg)
			}
			c.writers[reg] = block
		})
	}
	return err
}

// checkReads wants each register written before it is read, on every path. Frames are not cleared.
func (c *checker) checkReads(block *Block) (err error) {
	for i := range block.Nodes {
		eachRegister(&block.Nodes[i], func(reg Reg, role bytecode.Role) {
			write, isWritten := c.firstWrites[regInBlock{reg: reg, block: block}]
			isSet := reg < c.endOfParams || isWritten && write < i
			if role != bytecode.Def && !isSet && err == nil && !c.isSetOnEveryPathTo(block, reg) {
				err = fmt.Errorf("node %d (%v) may read r%d before it is written", i, block.Nodes[i].Op, reg)
			}
		})
	}
	return err
}

// isSetOnEveryPathTo walks back until each path meets a write. Its marks hold only as long as it finds no fault.
func (c *checker) isSetOnEveryPathTo(block *Block, reg Reg) bool {
	for pending := []*Block{block}; len(pending) > 0; pending = pending[1:] {
		here := regInBlock{reg: reg, block: pending[0]}
		if here.block == c.Blocks[0] {
			return false
		}
		if c.isSetOnEntry[here] {
			continue
		}
		c.isSetOnEntry[here] = true
		for _, predecessor := range c.predecessors[here.block] {
			if _, isWritten := c.firstWrites[regInBlock{reg: reg, block: predecessor}]; !isWritten {
				pending = append(pending, predecessor)
			}
		}
	}
	return true
}
