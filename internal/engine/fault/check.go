package fault

// A Check looks for mistakes after which a program can go on, so the user chooses what comes of one.
type Check uint8

// The checks.
const (
	ForUninitialized Check = iota
	ForFieldBounds
	ForUndefinedArithmetic
	ForBrokenPromise
	ForLargeStack
	ForDataRace
	ForThreadMisuse

	numChecks
)

// A Level says what a check does with a mistake.
type Level uint8

// The levels.
const (
	Default Level = iota // that of the check's own
	Allow                // it says nothing
	Warn                 // it reports each place once, and the program goes on
	Deny                 // it stops the run with a fault
)

var checks = [numChecks]struct {
	name      string
	kind      Kind
	byDefault Level
}{
	ForUninitialized:       {"uninitialized", Uninitialized, Deny},
	ForFieldBounds:         {"field-bounds", OutOfBounds, Deny},
	ForUndefinedArithmetic: {"undefined-arithmetic", UndefinedArithmetic, Warn},
	ForBrokenPromise:       {"broken-promise", BrokenPromise, Warn},
	ForLargeStack:          {"large-stack", LargeStack, Warn},
	ForDataRace:            {"data-race", DataRace, Warn},
	ForThreadMisuse:        {"thread-misuse", ThreadMisuse, Warn},
}

// String returns the name by which flags know the check.
func (c Check) String() string { return checks[c].name }

// Kind returns the kind of the mistakes that the check finds.
func (c Check) Kind() Kind { return checks[c].kind }

// CheckNamed returns false for a name that no check has.
func CheckNamed(name string) (Check, bool) {
	for check := range numChecks {
		if check.String() == name {
			return check, true
		}
	}
	return 0, false
}

// CheckNames lists the checks.
func CheckNames() (names []string) {
	for check := range numChecks {
		names = append(names, check.String())
	}
	return names
}

// Levels has the level that was chosen for each check. The zero value leaves them all at their defaults.
type Levels [numChecks]Level

// Of returns the level that applies, which is never Default.
func (l *Levels) Of(check Check) Level {
	if l[check] == Default {
		return checks[check].byDefault
	}
	return l[check]
}
