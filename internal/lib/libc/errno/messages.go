package errno

import (
	"strconv"

	"github.com/irrun/irrun/internal/engine/abi"
	"github.com/irrun/irrun/internal/engine/guest"
)

// Describe returns what the target's strerror says of a number, and whether that is one of its errors.
func Describe(target *abi.Target, number int32) (message string, isKnown bool) {
	code := FromNumber(target, number)
	switch {
	case target.System != abi.Darwin:
	case number < 0 || int(number) >= len(darwinMessages):
		return "Unknown error: " + strconv.Itoa(int(number)), false
	case darwinMessages[number] != "":
		return darwinMessages[number], true
	}
	return code.Message(), code.Known()
}

// DescribeCurrent is Describe for the program's errno.
func DescribeCurrent(p *guest.Process) string {
	message, _ := Describe(p.Target, int32(p.LoadInt(location(p), 4)))
	return message
}

// darwinMessages has, by Darwin's numbers, those that Linux lacks or words in another way.
var darwinMessages = [...]string{
	0:   "Undefined error: 0",
	6:   "Device not configured",
	16:  "Resource busy",
	18:  "Cross-device link",
	19:  "Operation not supported by device",
	34:  "Result too large",
	47:  "Address family not supported by protocol family",
	49:  "Can't assign requested address",
	56:  "Socket is already connected",
	57:  "Socket is not connected",
	58:  "Can't send after socket shutdown",
	59:  "Too many references: can't splice",
	60:  "Operation timed out",
	67:  "Too many processes",
	69:  "Disc quota exceeded",
	70:  "Stale NFS file handle",
	71:  "Too many levels of remote in path",
	72:  "RPC struct is bad",
	73:  "RPC version wrong",
	74:  "RPC prog. not avail",
	75:  "Program version wrong",
	76:  "Bad procedure for program",
	79:  "Inappropriate file type or format",
	80:  "Authentication error",
	81:  "Need authenticator",
	82:  "Device power is off",
	83:  "Device error",
	84:  "Value too large to be stored in data type",
	85:  "Bad executable (or shared library)",
	86:  "Bad CPU type in executable",
	87:  "Shared library version mismatch",
	88:  "Malformed Mach-o file",
	92:  "Illegal byte sequence",
	93:  "Attribute not found",
	95:  "EMULTIHOP (Reserved)",
	96:  "No message available on STREAM",
	97:  "ENOLINK (Reserved)",
	98:  "No STREAM resources",
	99:  "Not a STREAM",
	101: "STREAM ioctl timeout",
	102: "Operation not supported on socket",
	103: "Policy not found",
	105: "Previous owner died",
	106: "Interface output queue is full",
}
