package annotate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/analysis/escape"
	"github.com/irrun/irrun/internal/analysis/opt"
	"github.com/irrun/irrun/ir"
)

func (e *explainer) describeAlloca(in *ir.Instruction) []string {
	size := bytes(e.layout.SizeOf(in.ElemType()))
	if len(in.Operands()) > 0 {
		size = fmt.Sprintf("%s times %s", ir.Describe(in.Operand(0)), size)
	}
	if variable, ok := e.variables[in]; ok {
		size += " for `" + variable.Name + "`"
	}
	flow := e.analysis.Of(in)
	end := opt.NameOf(in.Block().Function()) + " returns"
	endsScope := func(use ir.Use) bool { return intrinsicOf(use.User.(*ir.Instruction)) == "lifetime.end" }
	if slices.ContainsFunc(flow.Uses, endsScope) {
		end = "its scope ends"
	}
	sentences := []string{fmt.Sprintf("stack: %s, alive until %s", size, end)}
	if flow.Returned != nil {
		place := opt.PlaceOf(flow.Returned.First)
		sentences = append(sentences, fmt.Sprintf("its address may be returned at %s, and would then dangle", place))
	}
	return sentences
}

func (e *explainer) describeAllocation(call *ir.Instruction, allocation escape.Allocation) []string {
	block := "a block of " + e.sizeOf(allocation)
	if allocation.Zeroed {
		block += ", zeroed"
	}
	life := lifeOf(allocation, e.analysis.Of(call))
	return []string{fmt.Sprintf("heap: %s gives %s, %s", opt.NameOf(call.Callee()), block, life), e.verdictOn(call)}
}

func (e *explainer) sizeOf(allocation escape.Allocation) string {
	if size, isConstant := opt.SizeOf(e.analysis, allocation); isConstant {
		return bytes(size)
	}
	if len(allocation.Factors) == 0 {
		return "the size that it needs"
	}
	var factors []string
	for _, factor := range allocation.Factors {
		factors = append(factors, ir.Describe(factor))
	}
	return strings.Join(factors, " times ") + " bytes"
}

func lifeOf(allocation escape.Allocation, flow *escape.Flow) string {
	mayOutliveFunction := flow.Captured != nil || flow.Returned != nil
	switch {
	case flow.Freed != nil && flow.Captured == nil:
		return "alive until it is freed at " + placesOfFrees(flow)
	case allocation.Family == "GC_malloc":
		return "alive until nothing leads to it"
	case mayOutliveFunction:
		return "alive until it is freed, which may be after this function has returned"
	}
	return "which nothing frees: a leak, unless there is a collector"
}

func placesOfFrees(flow *escape.Flow) string {
	return anyOf(flow.Freed, func(trail *escape.Trail) string { return opt.PlaceOf(trail.Last) })
}

func (e *explainer) describeRelease(call *ir.Instruction, release escape.Release) string {
	pointer := call.Args()[release.Argument]
	origins := e.analysis.OriginsOf(pointer)
	if origins.IsPartial {
		origins.Values = []ir.Value{pointer}
	}
	blocks := anyOf(origins.Values, func(origin ir.Value) string {
		if in, ok := origin.(*ir.Instruction); ok {
			if _, isAllocation := escape.AllocationOf(in); isAllocation {
				return "the block from " + opt.PlaceOf(in)
			}
		}
		if origin == ir.NewZero(ir.Ptr) {
			return "nothing"
		}
		return "the block at " + ir.Describe(origin)
	})
	return fmt.Sprintf("heap: %s ends the life of %s; pointers to it then dangle", opt.NameOf(call.Callee()), blocks)
}

// describeFlow says what a function does with a parameter.
func describeFlow(flow *escape.Flow) string {
	var fates []string
	if flow.Captured != nil {
		fates = append(fates, "escapes "+opt.DescribeCapture(flow.Captured))
	}
	if flow.Returned != nil {
		fates = append(fates, "may be returned at "+opt.PlaceOf(flow.Returned.First))
	}
	if flow.Freed != nil {
		fates = append(fates, "may be freed at "+placesOfFrees(flow))
	}
	if fates == nil {
		return "only borrowed: neither kept, returned nor freed"
	}
	return strings.Join(fates, "; ")
}

// anyOf spells the items and joins them with "or", leaving out repeats.
func anyOf[T any](items []T, spell func(T) string) string {
	var words []string
	isSaid := map[string]bool{}
	for _, item := range items {
		if word := spell(item); !isSaid[word] {
			isSaid[word] = true
			words = append(words, word)
		}
	}
	return strings.Join(words, " or ")
}
