package errno

// The codes.
const (
	EPERM           Code = 1
	ENOENT          Code = 2
	ESRCH           Code = 3
	EINTR           Code = 4
	EIO             Code = 5
	ENXIO           Code = 6
	E2BIG           Code = 7
	ENOEXEC         Code = 8
	EBADF           Code = 9
	ECHILD          Code = 10
	EAGAIN          Code = 11
	ENOMEM          Code = 12
	EACCES          Code = 13
	EFAULT          Code = 14
	ENOTBLK         Code = 15
	EBUSY           Code = 16
	EEXIST          Code = 17
	EXDEV           Code = 18
	ENODEV          Code = 19
	ENOTDIR         Code = 20
	EISDIR          Code = 21
	EINVAL          Code = 22
	ENFILE          Code = 23
	EMFILE          Code = 24
	ENOTTY          Code = 25
	ETXTBSY         Code = 26
	EFBIG           Code = 27
	ENOSPC          Code = 28
	ESPIPE          Code = 29
	EROFS           Code = 30
	EMLINK          Code = 31
	EPIPE           Code = 32
	EDOM            Code = 33
	ERANGE          Code = 34
	EDEADLK         Code = 35
	ENAMETOOLONG    Code = 36
	ENOLCK          Code = 37
	ENOSYS          Code = 38
	ENOTEMPTY       Code = 39
	ELOOP           Code = 40
	ENOMSG          Code = 42
	EIDRM           Code = 43
	ECHRNG          Code = 44
	EL2NSYNC        Code = 45
	EL3HLT          Code = 46
	EL3RST          Code = 47
	ELNRNG          Code = 48
	EUNATCH         Code = 49
	ENOCSI          Code = 50
	EL2HLT          Code = 51
	EBADE           Code = 52
	EBADR           Code = 53
	EXFULL          Code = 54
	ENOANO          Code = 55
	EBADRQC         Code = 56
	EBADSLT         Code = 57
	EBFONT          Code = 59
	ENOSTR          Code = 60
	ENODATA         Code = 61
	ETIME           Code = 62
	ENOSR           Code = 63
	ENONET          Code = 64
	ENOPKG          Code = 65
	EREMOTE         Code = 66
	ENOLINK         Code = 67
	EADV            Code = 68
	ESRMNT          Code = 69
	ECOMM           Code = 70
	EPROTO          Code = 71
	EMULTIHOP       Code = 72
	EDOTDOT         Code = 73
	EBADMSG         Code = 74
	EOVERFLOW       Code = 75
	ENOTUNIQ        Code = 76
	EBADFD          Code = 77
	EREMCHG         Code = 78
	ELIBACC         Code = 79
	ELIBBAD         Code = 80
	ELIBSCN         Code = 81
	ELIBMAX         Code = 82
	ELIBEXEC        Code = 83
	EILSEQ          Code = 84
	ERESTART        Code = 85
	ESTRPIPE        Code = 86
	EUSERS          Code = 87
	ENOTSOCK        Code = 88
	EDESTADDRREQ    Code = 89
	EMSGSIZE        Code = 90
	EPROTOTYPE      Code = 91
	ENOPROTOOPT     Code = 92
	EPROTONOSUPPORT Code = 93
	ESOCKTNOSUPPORT Code = 94
	EOPNOTSUPP      Code = 95
	EPFNOSUPPORT    Code = 96
	EAFNOSUPPORT    Code = 97
	EADDRINUSE      Code = 98
	EADDRNOTAVAIL   Code = 99
	ENETDOWN        Code = 100
	ENETUNREACH     Code = 101
	ENETRESET       Code = 102
	ECONNABORTED    Code = 103
	ECONNRESET      Code = 104
	ENOBUFS         Code = 105
	EISCONN         Code = 106
	ENOTCONN        Code = 107
	ESHUTDOWN       Code = 108
	ETOOMANYREFS    Code = 109
	ETIMEDOUT       Code = 110
	ECONNREFUSED    Code = 111
	EHOSTDOWN       Code = 112
	EHOSTUNREACH    Code = 113
	EALREADY        Code = 114
	EINPROGRESS     Code = 115
	ESTALE          Code = 116
	EUCLEAN         Code = 117
	ENOTNAM         Code = 118
	ENAVAIL         Code = 119
	EISNAM          Code = 120
	EREMOTEIO       Code = 121
	EDQUOT          Code = 122
	ENOMEDIUM       Code = 123
	EMEDIUMTYPE     Code = 124
	ECANCELED       Code = 125
	ENOKEY          Code = 126
	EKEYEXPIRED     Code = 127
	EKEYREVOKED     Code = 128
	EKEYREJECTED    Code = 129
	EOWNERDEAD      Code = 130
	ENOTRECOVERABLE Code = 131
	ERFKILL         Code = 132
	EHWPOISON       Code = 133

	EWOULDBLOCK = EAGAIN
	ENOTSUP     = EOPNOTSUPP
)

// descriptions gives each code its text, and its number on Darwin if it has one there.
var descriptions = [...]struct {
	message string
	darwin  int32
}{
	0:               {"Success", 0},
	EPERM:           {"Operation not permitted", 1},
	ENOENT:          {"No such file or directory", 2},
	ESRCH:           {"No such process", 3},
	EINTR:           {"Interrupted system call", 4},
	EIO:             {"Input/output error", 5},
	ENXIO:           {"No such device or address", 6},
	E2BIG:           {"Argument list too long", 7},
	ENOEXEC:         {"Exec format error", 8},
	EBADF:           {"Bad file descriptor", 9},
	ECHILD:          {"No child processes", 10},
	EAGAIN:          {"Resource temporarily unavailable", 35},
	ENOMEM:          {"Cannot allocate memory", 12},
	EACCES:          {"Permission denied", 13},
	EFAULT:          {"Bad address", 14},
	ENOTBLK:         {"Block device required", 15},
	EBUSY:           {"Device or resource busy", 16},
	EEXIST:          {"File exists", 17},
	EXDEV:           {"Invalid cross-device link", 18},
	ENODEV:          {"No such device", 19},
	ENOTDIR:         {"Not a directory", 20},
	EISDIR:          {"Is a directory", 21},
	EINVAL:          {"Invalid argument", 22},
	ENFILE:          {"Too many open files in system", 23},
	EMFILE:          {"Too many open files", 24},
	ENOTTY:          {"Inappropriate ioctl for device", 25},
	ETXTBSY:         {"Text file busy", 26},
	EFBIG:           {"File too large", 27},
	ENOSPC:          {"No space left on device", 28},
	ESPIPE:          {"Illegal seek", 29},
	EROFS:           {"Read-only file system", 30},
	EMLINK:          {"Too many links", 31},
	EPIPE:           {"Broken pipe", 32},
	EDOM:            {"Numerical argument out of domain", 33},
	ERANGE:          {"Numerical result out of range", 34},
	EDEADLK:         {"Resource deadlock avoided", 11},
	ENAMETOOLONG:    {"File name too long", 63},
	ENOLCK:          {"No locks available", 77},
	ENOSYS:          {"Function not implemented", 78},
	ENOTEMPTY:       {"Directory not empty", 66},
	ELOOP:           {"Too many levels of symbolic links", 62},
	ENOMSG:          {"No message of desired type", 91},
	EIDRM:           {"Identifier removed", 90},
	ECHRNG:          {"Channel number out of range", 0},
	EL2NSYNC:        {"Level 2 not synchronized", 0},
	EL3HLT:          {"Level 3 halted", 0},
	EL3RST:          {"Level 3 reset", 0},
	ELNRNG:          {"Link number out of range", 0},
	EUNATCH:         {"Protocol driver not attached", 0},
	ENOCSI:          {"No CSI structure available", 0},
	EL2HLT:          {"Level 2 halted", 0},
	EBADE:           {"Invalid exchange", 0},
	EBADR:           {"Invalid request descriptor", 0},
	EXFULL:          {"Exchange full", 0},
	ENOANO:          {"No anode", 0},
	EBADRQC:         {"Invalid request code", 0},
	EBADSLT:         {"Invalid slot", 0},
	EBFONT:          {"Bad font file format", 0},
	ENOSTR:          {"Device not a stream", 99},
	ENODATA:         {"No data available", 96},
	ETIME:           {"Timer expired", 101},
	ENOSR:           {"Out of streams resources", 98},
	ENONET:          {"Machine is not on the network", 0},
	ENOPKG:          {"Package not installed", 0},
	EREMOTE:         {"Object is remote", 71},
	ENOLINK:         {"Link has been severed", 97},
	EADV:            {"Advertise error", 0},
	ESRMNT:          {"Srmount error", 0},
	ECOMM:           {"Communication error on send", 0},
	EPROTO:          {"Protocol error", 100},
	EMULTIHOP:       {"Multihop attempted", 95},
	EDOTDOT:         {"RFS specific error", 0},
	EBADMSG:         {"Bad message", 94},
	EOVERFLOW:       {"Value too large for defined data type", 84},
	ENOTUNIQ:        {"Name not unique on network", 0},
	EBADFD:          {"File descriptor in bad state", 0},
	EREMCHG:         {"Remote address changed", 0},
	ELIBACC:         {"Can not access a needed shared library", 0},
	ELIBBAD:         {"Accessing a corrupted shared library", 0},
	ELIBSCN:         {".lib section in a.out corrupted", 0},
	ELIBMAX:         {"Attempting to link in too many shared libraries", 0},
	ELIBEXEC:        {"Cannot exec a shared library directly", 0},
	EILSEQ:          {"Invalid or incomplete multibyte or wide character", 92},
	ERESTART:        {"Interrupted system call should be restarted", 0},
	ESTRPIPE:        {"Streams pipe error", 0},
	EUSERS:          {"Too many users", 68},
	ENOTSOCK:        {"Socket operation on non-socket", 38},
	EDESTADDRREQ:    {"Destination address required", 39},
	EMSGSIZE:        {"Message too long", 40},
	EPROTOTYPE:      {"Protocol wrong type for socket", 41},
	ENOPROTOOPT:     {"Protocol not available", 42},
	EPROTONOSUPPORT: {"Protocol not supported", 43},
	ESOCKTNOSUPPORT: {"Socket type not supported", 44},
	EOPNOTSUPP:      {"Operation not supported", 45},
	EPFNOSUPPORT:    {"Protocol family not supported", 46},
	EAFNOSUPPORT:    {"Address family not supported by protocol", 47},
	EADDRINUSE:      {"Address already in use", 48},
	EADDRNOTAVAIL:   {"Cannot assign requested address", 49},
	ENETDOWN:        {"Network is down", 50},
	ENETUNREACH:     {"Network is unreachable", 51},
	ENETRESET:       {"Network dropped connection on reset", 52},
	ECONNABORTED:    {"Software caused connection abort", 53},
	ECONNRESET:      {"Connection reset by peer", 54},
	ENOBUFS:         {"No buffer space available", 55},
	EISCONN:         {"Transport endpoint is already connected", 56},
	ENOTCONN:        {"Transport endpoint is not connected", 57},
	ESHUTDOWN:       {"Cannot send after transport endpoint shutdown", 58},
	ETOOMANYREFS:    {"Too many references: cannot splice", 59},
	ETIMEDOUT:       {"Connection timed out", 60},
	ECONNREFUSED:    {"Connection refused", 61},
	EHOSTDOWN:       {"Host is down", 64},
	EHOSTUNREACH:    {"No route to host", 65},
	EALREADY:        {"Operation already in progress", 37},
	EINPROGRESS:     {"Operation now in progress", 36},
	ESTALE:          {"Stale file handle", 70},
	EUCLEAN:         {"Structure needs cleaning", 0},
	ENOTNAM:         {"Not a XENIX named type file", 0},
	ENAVAIL:         {"No XENIX semaphores available", 0},
	EISNAM:          {"Is a named type file", 0},
	EREMOTEIO:       {"Remote I/O error", 0},
	EDQUOT:          {"Disk quota exceeded", 69},
	ENOMEDIUM:       {"No medium found", 0},
	EMEDIUMTYPE:     {"Wrong medium type", 0},
	ECANCELED:       {"Operation canceled", 89},
	ENOKEY:          {"Required key not available", 0},
	EKEYEXPIRED:     {"Key has expired", 0},
	EKEYREVOKED:     {"Key has been revoked", 0},
	EKEYREJECTED:    {"Key was rejected by service", 0},
	EOWNERDEAD:      {"Owner died", 105},
	ENOTRECOVERABLE: {"State not recoverable", 104},
	ERFKILL:         {"Operation not possible due to RF-kill", 0},
	EHWPOISON:       {"Memory page has hardware error", 0},
}
