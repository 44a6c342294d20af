package libc

import (
	"slices"
	"strconv"
	"strings"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
	"github.com/irrun/irrun/internal/lib/libc/errno"
)

// An account is a line of /etc/passwd.
type account struct {
	name, password, realName, home, shell string
	user, group                           uint32
}

// parseAccount reads a line of the form name:password:user:group:real name:home:shell.
func parseAccount(line string) (_ account, isValid bool) {
	const fieldCount = 7
	fields := strings.Split(strings.TrimSuffix(line, "\n"), ":")
	if len(fields) != fieldCount {
		return account{}, false
	}
	user, userErr := strconv.ParseUint(fields[2], 10, 32)
	group, groupErr := strconv.ParseUint(fields[3], 10, 32)
	return account{
		name: fields[0], password: fields[1], user: uint32(user), group: uint32(group),
		realName: fields[4], home: fields[5], shell: fields[6],
	}, userErr == nil && groupErr == nil
}

// accounts returns those in the host's file, of which a sandbox has none. A user who is
// known only to a directory service, as on macOS, is described from the environment.
func accounts(p *guest.Process) (all []account) {
	const largestFile = 1 << 24
	for line := range strings.Lines(string(readHostFile(p, "/etc/passwd", 0, largestFile))) {
		if parsed, isValid := parseAccount(line); isValid {
			all = append(all, parsed)
		}
	}
	user, group := p.Host.User()
	own := account{password: "x", user: uint32(user), group: uint32(group)}
	own.name, _ = setting(p, "USER")
	own.home, _ = setting(p, "HOME")
	own.shell, _ = setting(p, "SHELL")
	isListed := slices.ContainsFunc(all, func(each account) bool { return each.user == own.user })
	if !isListed && own.name != "" && own.home != "" {
		all = append(all, own)
	}
	return all
}

// An accountKey is a user's name or number.
type accountKey interface{ uint32 | guest.Pointer }

func findAccount[K accountKey](p *guest.Process, key K) (account, bool) {
	var matches func(account) bool
	switch key := any(key).(type) {
	case uint32:
		matches = func(each account) bool { return each.user == key }
	case guest.Pointer:
		name := string(p.CString(key))
		matches = func(each account) bool { return each.name == name }
	}
	all := accounts(p)
	if index := slices.IndexFunc(all, matches); index >= 0 {
		return all[index], true
	}
	return account{}, false
}

// passwdSize allows for Darwin's, which has two times and a class besides.
func passwdSize(t *abi.Target) int {
	if t.System == abi.Darwin {
		return 8 + 8*t.PointerSize
	}
	return 8 + 5*t.PointerSize
}

// store fills a struct passwd. It calls place to copy each string into the program's memory.
func (a account) store(p *guest.Process, record guest.Pointer, place func(string) guest.Pointer) {
	p.Zero(record, uint64(passwdSize(p.Target)))
	storePointers(p, record, place(a.name), place(a.password))
	numbers := pointerSlot(p, record, 2)
	p.StoreUint(numbers, 4, uint64(a.user))
	p.StoreUint(numbers.Plus(4), 4, uint64(a.group))
	rest := numbers.Plus(8)
	if p.Target.System == abi.Darwin {
		p.StorePointer(pointerSlot(p, rest, 1), place("")) // pw_class, after pw_change
		rest = pointerSlot(p, rest, 2)
	}
	storePointers(p, rest, place(a.realName), place(a.home), place(a.shell))
}

var sharedPasswd = unguarded(
	&guest.Variable{Name: "the result of getpwuid and getpwnam", Size: passwdSize}, "getpwuid_r or getpwnam_r")

func getpw[K accountKey](p *guest.Process, key K) guest.Pointer {
	found, exists := findAccount(p, key)
	if !exists {
		return guest.Null
	}
	record := p.AddressOf(sharedPasswd)
	found.store(p, record, func(text string) guest.Pointer {
		return sharedText(p, "a string of a struct passwd", text)
	})
	return record
}

// getpwR returns its error, and leaves errno alone. To find nobody is no error.
func getpwR[K accountKey](
	p *guest.Process, key K, record, buffer guest.Pointer, room uint64, result guest.Pointer,
) int32 {
	p.StorePointer(result, guest.Null)
	found, exists := findAccount(p, key)
	if !exists {
		return 0
	}
	const terminators = 6
	if uint64(len(found.name+found.password+found.realName+found.home+found.shell))+terminators > room {
		return errno.ERANGE.Number(p.Target)
	}
	found.store(p, record, func(text string) guest.Pointer {
		stored := storeText(p, buffer, text)
		buffer = buffer.Plus(len(text) + 1)
		return stored
	})
	p.StorePointer(result, record)
	return 0
}

func pwdH() guest.Library {
	return guest.Library{Header: "pwd.h", Functions: []guest.Function{
		guest.Func1("getpwuid", getpw[uint32]),
		guest.Func1("getpwnam", getpw[guest.Pointer]),
		guest.Func5("getpwuid_r", getpwR[uint32]),
		guest.Func5("getpwnam_r", getpwR[guest.Pointer]),
	}}
}
