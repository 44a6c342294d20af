package opt

import (
	"errors"
	"slices"

	"github.com/irrun/irrun/ir"
)

func atEntry(f *ir.Function) *ir.Builder { return ir.Before(f.Blocks()[0].Instructions()[0]) }

// erase turns an invoke into a jump to where it would have returned.
func erase(doomed ...*ir.Instruction) (err error) {
	for _, in := range doomed {
		if in.Op() == ir.Invoke {
			successors, b := in.Block().Successors(), ir.Before(in)
			b.Br(successors[0])
			err = errors.Join(err, b.Err(), dropEdge(in.Block(), successors[1]))
		}
		err = errors.Join(err, in.Erase())
	}
	return err
}

func phisOf(block *ir.Block) []*ir.Instruction {
	all := block.Instructions()
	return all[:slices.IndexFunc(all, func(in *ir.Instruction) bool { return in.Op() != ir.Phi })]
}

// dropEdge rebuilds a block's phis without one of its predecessors.
func dropEdge(from, to *ir.Block) (err error) {
	for _, phi := range phisOf(to) {
		var replacement ir.Value = ir.NewZero(phi.Type()) // serves if the block can no longer be reached
		if len(phi.Operands()) > 2 {
			b := ir.Before(phi)
			rebuilt := b.Phi(phi.Type()).Named(phi.Name())
			for edge := range slices.Chunk(phi.Operands(), 2) {
				if edge[1] != from {
					b.Incoming(rebuilt, edge[0], edge[1].(*ir.Block))
				}
			}
			replacement, err = rebuilt, errors.Join(err, b.Err())
		}
		err = errors.Join(err, ir.ReplaceAllUses(phi, replacement), phi.Erase())
	}
	return err
}

// splitEdge puts a block on the edge that one operand of a terminator stands for, and returns a builder inside it.
func splitEdge(edge ir.Use, name string) *ir.Builder {
	terminator := edge.User.(*ir.Instruction)
	from, to := terminator.Block(), terminator.Operand(edge.Index).(*ir.Block)
	between := from.Function().NewBlock(name)
	terminator.SetOperand(edge.Index, between)
	for _, phi := range phisOf(to) {
		phi.SetOperand(slices.Index(phi.Operands(), ir.Value(from)), between)
	}
	return ir.Before(ir.AtEnd(between).Br(to))
}
