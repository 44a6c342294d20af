package linker

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/irrun/irrun/internal/diagnose"
	"github.com/irrun/irrun/internal/engine/link"
	"github.com/irrun/irrun/internal/lib"
	"github.com/irrun/irrun/internal/support/outcome"
	"github.com/irrun/irrun/internal/toolchain"
	"github.com/irrun/irrun/internal/toolchain/object"
	"github.com/irrun/irrun/ir"
)

// CheckDefined refuses a linked module that a native linker would refuse for its undefined symbols. A function that
// the system has and irrun lacks is no mistake, since a run may never reach it.
func CheckDefined(ctx context.Context, tools toolchain.Toolchain, module *ir.Module, inputs []Input, o Options) error {
	isProgram := o.Kind == object.Program
	if o.AllowsUndefined || !isProgram && !o.RefusesUndefined {
		return nil
	}
	image, err := link.New(module, lib.Catalog{})
	if err != nil {
		return err
	}
	if main := module.Global("main"); isProgram && (main == nil || main.IsDeclaration()) {
		return outcome.Errorf(outcome.CompileError, "no source or object defines `main`\n"+
			"Name the one that does as well, or give -c to make an object that is linked later.")
	}
	needed := outsideSymbols(image)
	if o.DropsUnused && isProgram {
		isReached := reachable(module)
		needed = slices.DeleteFunc(needed, func(symbol link.Symbol) bool { return !isReached[symbol.Global] })
	}
	var mistakes diagnose.LinkMistakes
	for _, global := range undefinedAmong(ctx, tools, image, needed) {
		mistakes = append(mistakes, diagnose.ExplainUndefined(image, global, passedArchive(inputs, global.Name())))
	}
	if mistakes != nil {
		return mistakes
	}
	return nil
}

// outsideSymbols returns those that a module uses and does not define.
func outsideSymbols(image *link.Image) (symbols []link.Symbol) {
	for _, symbol := range image.Symbols {
		isOutside := symbol.Binding == link.Missing || symbol.Binding == link.FromLibrary
		if global := symbol.Global; isOutside && global.Linkage() == ir.External && global.IsUsed() {
			symbols = append(symbols, symbol)
		}
	}
	return symbols
}

func undefinedAmong(
	ctx context.Context, tools toolchain.Toolchain, image *link.Image, symbols []link.Symbol,
) []ir.Global {
	// Any other is of C++, of Boehm's collector or of irrun, which a plain native link would lack in any case.
	mayBeOfC := regexp.MustCompile(`^[A-Za-z_]\w*$`).MatchString
	notOfC := regexp.MustCompile(`^(_Z|__(cxa|gxx|atomic|once)_|__dynamic_cast|GC_|irrun_|main$)`).MatchString
	var undefined []ir.Global
	var doubtful []string
	for _, symbol := range symbols {
		switch name := symbol.Global.Name(); {
		case symbol.Binding == link.Missing && !diagnose.IsGap(name, image.Target):
			undefined = append(undefined, symbol.Global)
		case mayBeOfC(name) && !notOfC(name):
			doubtful = append(doubtful, name)
		}
	}
	lacking := tools.UndefinedNatively(ctx, image.Module.Triple(), doubtful)
	for _, name := range doubtful {
		if slices.Contains(lacking, name) {
			undefined = append(undefined, image.Module.Global(name))
		}
	}
	return undefined
}

// passedArchive returns an archive that defines a symbol, though it was not needed yet when that was searched.
func passedArchive(inputs []Input, name string) string {
	for _, input := range inputs {
		hasIt := func(member *object.File) bool { return defines(member, name) }
		if input.isArchive && slices.ContainsFunc(input.members, hasIt) {
			return input.path
		}
	}
	return ""
}

// reachable returns the globals that main, the constructors and the variables in named sections lead to.
func reachable(module *ir.Module) map[ir.Global]bool {
	usedBy := map[ir.Global][]ir.Global{}
	var pending []ir.Global
	for _, global := range module.Globals() {
		for _, use := range global.Uses() {
			user, isGlobal := use.User.(ir.Global)
			if !isGlobal {
				user = use.User.(*ir.Instruction).Block().Function()
			}
			usedBy[user] = append(usedBy[user], global)
		}
		variable, isVariable := global.(*ir.Variable)
		isKept := isVariable && (variable.Section() != "" || strings.HasPrefix(global.Name(), "llvm."))
		if isKept || global.Name() == "main" {
			pending = append(pending, global)
		}
	}
	isReached := map[ir.Global]bool{}
	for i := 0; i < len(pending); i++ {
		if global := pending[i]; !isReached[global] {
			isReached[global] = true
			pending = append(pending, usedBy[global]...)
		}
	}
	return isReached
}
