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

// accounts returns those in the host's file, of which a sandbox has none. A user who is
// known only to a directory service, as on macOS, is described from the environment.
func accounts(p *guest.Process) (all []account) {
	const largestFile, fieldCount = 1 << 24, 7
	for line := range strings.Lines(string(readHostFile(p, "/etc/passwd", 0, largestFile))) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), ":")
		if len(fields) != fieldCount {
			continue
		}
		user, userErr := strconv.ParseUint(fields[2], 10, 32)
		group, groupErr := strconv.ParseUint(fields[3], 10, 32)
		if userErr == nil && groupErr == nil {
			all = append(all, account{fields[0], fields[1], fields[4], fields[5], fields[6], uint32(user), uint32(group)})
		}
	}
	user, group := p.Host.User()
	name, _ := setting(p, "USER")
	home, _ := setting(p, "HOME")
	shell, _ := setting(p, "SHELL")
	isListed := slices.ContainsFunc(all, func(each account) bool { return each.user == uint32(user) })
	if !isListed && name != "" && home != "" {
		all = append(all, account{name: name, password: "x", home: home, shell: shell, user: uint32(user), group: uint32(group)})
	}
	return all
}

// An accountKey is a user's name or number.
type accountKey interface{ uint32 | guest.Pointer }

func findAccount[K accountKey](p *guest.Process, key K) (account, bool) {
	matches := func(each account) bool { return each.user == uint32(key) }
	if nameAt, isName := any(key).(guest.Pointer); isName {
		name := string(p.CString(nameAt))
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

// store fills a struct passwd. Each of its strings is put in place by a function.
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

var sharedPasswd = &guest.Variable{Name: "the result of getpwuid and getpwnam", Size: passwdSize}

func getpw[K accountKey](p *guest.Process, key K) guest.Pointer {
	found, exists := findAccount(p, key)
	if !exists {
		return 0
	}
	record := p.AddressOf(sharedPasswd)
	found.store(p, record, func(text string) guest.Pointer { return sharedText(p, "a string of a struct passwd", text) })
	return record
}

// getpwR returns its error, and leaves errno alone. To find nobody is no error.
func getpwR[K accountKey](p *guest.Process, key K, record, buffer guest.Pointer, room uint64, result guest.Pointer) int32 {
	p.StorePointer(result, 0)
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
