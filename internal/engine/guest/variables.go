package guest

import "github.com/irrun/irrun/internal/engine/abi"

// A placement is where a library variable lies in one process.
type placement struct {
	at      Pointer
	isReady bool // its Init has at least begun, so variables may point at each other
}

// Place records where the module has made room for a variable that it declares.
func (p *Process) Place(variable *Variable, at Pointer) {
	p.placementsFor(variable)[variable] = &placement{at: at}
	p.declared = append(p.declared, variable)
	p.declaredObjects[at.Tag] = true
}

// placementsFor returns the table that a variable belongs in: the process's, or the running thread's.
func (p *Process) placementsFor(variable *Variable) map[*Variable]*placement {
	owner := &p.shared
	if variable.IsPerThread {
		owner = &p.thread.storage
	}
	if owner.variables == nil {
		owner.variables = map[*Variable]*placement{}
	}
	return owner.variables
}

// InitializeVariables readies those that the program can reach without the library.
func (p *Process) InitializeVariables() {
	for _, variable := range p.declared {
		p.AddressOf(variable)
	}
}

// AddressOf returns where a library variable lies, whether or not the module declares it.
func (p *Process) AddressOf(variable *Variable) Pointer {
	placements := p.placementsFor(variable)
	place := placements[variable]
	if place == nil {
		place = &placement{at: p.NewObject(variable.Name, uint64(variable.Size(p.Target)))}
		placements[variable] = place
	}
	if !place.isReady {
		place.isReady = true
		if variable.Init != nil {
			p.Untracked(func() { variable.Init(p, place.at) }) // natively that is done before any thread begins
		}
		if variable.RaceHint != "" {
			p.Unguard(place.at, variable.RaceHint)
		}
	}
	return place.at
}

// FindOwnVariable returns the running thread's copy of a variable such as errno, or false if it has yet to use that.
func (p *Process) FindOwnVariable(name string) (Pointer, bool) {
	for variable, place := range p.thread.variables {
		if variable.Name == name {
			return place.at, true
		}
	}
	return Null, false
}

// Absent declares memory that a native program would have and irrun lacks. A pointer
// to it can be passed around, and an access is refused in the given words.
func Absent(what string) *Variable {
	return &Variable{Name: what, Size: func(*abi.Target) int { return 0 }, isAbsent: true}
}

// AbsentAt says what is lacking, if an object stands for a variable that is [Absent].
func (p *Process) AbsentAt(object Pointer) (what string, isAbsent bool) {
	for variable, place := range p.shared.variables {
		if variable.isAbsent && place.at.Equal(object) {
			return variable.Name, true
		}
	}
	return "", false
}
