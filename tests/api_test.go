package tests

import (
	"go/types"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/go/packages"
)

// What is exported is kept for good. So -update adds lines to the list, and never takes one away.
func TestExportedAPI(t *testing.T) {
	const path = "testdata/api.txt"
	api, listed := exportedAPI(t), strings.Split(strings.TrimSpace(load(t, path).text), "\n")
	if *update {
		listed = slices.Compact(slices.Sorted(slices.Values(slices.Concat(listed, api))))
		if err := os.WriteFile(path, []byte(strings.Join(listed, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(listed, api); diff != "" {
		t.Errorf("a line with - is a broken promise, and one with + a new promise, which -update makes:\n%s", diff)
	}
}

func exportedAPI(t *testing.T) (lines []string) {
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: ".."}, "./...")
	if err != nil || packages.PrintErrors(all) > 0 {
		t.Fatal("cannot load the packages: ", err)
	}
	for _, each := range all {
		if each.Name == "main" || strings.Contains(each.PkgPath, "/internal/") {
			continue
		}
		for _, name := range each.Types.Scope().Names() {
			if object := each.Types.Scope().Lookup(name); object.Exported() {
				lines = append(lines, describeObject(each.Name+"."+name, object)...)
			}
		}
	}
	slices.Sort(lines)
	return lines
}

func describeObject(name string, object types.Object) []string {
	if _, isType := object.(*types.TypeName); isType {
		return describeType(name, types.Unalias(object.Type()))
	}
	return []string{name + " " + spellType(object.Type())}
}

func describeType(name string, t types.Type) (lines []string) {
	kind, receiver := spellType(t.Underlying()), types.Type(types.NewPointer(t))
	switch underlying := t.Underlying().(type) {
	case *types.Interface:
		kind, receiver = "interface", t
	case *types.Struct:
		kind = "struct"
		for field := range underlying.Fields() {
			if field.Exported() {
				lines = append(lines, describeObject(name+"."+field.Name(), field)...)
			}
		}
	}
	for method := range types.NewMethodSet(receiver).Methods() {
		if method.Obj().Exported() {
			lines = append(lines, describeObject(name+"."+method.Obj().Name(), method.Obj())...)
		}
	}
	return append(lines, name+" is "+kind)
}

// spellType leaves out the names of parameters, which are free to change.
func spellType(t types.Type) string {
	unnamed := func(tuple *types.Tuple) *types.Tuple {
		var variables []*types.Var
		for variable := range tuple.Variables() {
			variables = append(variables, types.NewParam(0, nil, "", variable.Type()))
		}
		return types.NewTuple(variables...)
	}
	if f, ok := t.(*types.Signature); ok {
		t = types.NewSignatureType(nil, nil, nil, unnamed(f.Params()), unnamed(f.Results()), f.Variadic())
	}
	return types.TypeString(t, publicName)
}

// publicName spells a type of package diagnose as its users do, by its alias in vm.
func publicName(of *types.Package) string {
	if of.Name() == "diagnose" {
		return "vm"
	}
	return of.Name()
}
