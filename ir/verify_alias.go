package ir

func (v *verifier) checkAliasChains() {
	var aliases []Global
	for _, global := range v.module.globals {
		if _, ok := global.(*Alias); ok {
			aliases = append(aliases, global)
		}
	}
	targets := func(global Global) []Global {
		if alias, ok := global.(*Alias); ok {
			return appendGlobalsIn(nil, alias.Target())
		}
		return nil
	}
	cycles := findCycles(aliases, targets)
	for _, cycle := range cycles {
		e := mistake("%v is an alias of itself", cycle[0])
		if last := cycle[len(cycle)-1]; last != cycle[0] {
			e = e.withNote(last.Pos(), "%v leads back to it", last)
		}
		v.report(cycle[0].Pos(), e)
	}
	if len(cycles) == 0 {
		v.checkChainLengths(aliases, targets)
	}
}

func (v *verifier) checkChainLengths(aliases []Global, targets func(Global) []Global) {
	lengths := map[Global]int{}
	var lengthFrom func(Global, int) int
	lengthFrom = func(global Global, depth int) int {
		if _, known := lengths[global]; !known && depth <= maxAliasChain {
			for _, target := range targets(global) {
				lengths[global] = max(lengths[global], 1+lengthFrom(target, depth+1))
			}
		}
		return lengths[global]
	}
	for _, alias := range aliases {
		if lengthFrom(alias, 0) > maxAliasChain {
			v.report(alias.Pos(), mistake("%v begins a chain of more than %d aliases", alias, maxAliasChain))
			return
		}
	}
}

// appendGlobalsIn appends the globals that a constant is or holds, at any depth.
func appendGlobalsIn(globals []Global, constant Constant) []Global {
	switch constant := constant.(type) {
	case Global:
		return append(globals, constant)
	case *Composite:
		for _, operand := range constant.operands {
			globals = appendGlobalsIn(globals, operand)
		}
	}
	return globals
}
