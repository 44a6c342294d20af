package errno

import (
	"errors"
	"io/fs"
	"syscall"
)

// hostErrors is searched in order. The portable errors come last, since each
// matches several of the system's; on Windows they are all that match.
var hostErrors = [...]struct {
	err  error
	code Code
}{
	{syscall.EPERM, EPERM},
	{syscall.ENOENT, ENOENT},
	{syscall.ESRCH, ESRCH},
	{syscall.EINTR, EINTR},
	{syscall.EIO, EIO},
	{syscall.ENXIO, ENXIO},
	{syscall.E2BIG, E2BIG},
	{syscall.ENOEXEC, ENOEXEC},
	{syscall.EBADF, EBADF},
	{syscall.ECHILD, ECHILD},
	{syscall.EAGAIN, EAGAIN},
	{syscall.ENOMEM, ENOMEM},
	{syscall.EACCES, EACCES},
	{syscall.EFAULT, EFAULT},
	{syscall.EBUSY, EBUSY},
	{syscall.EEXIST, EEXIST},
	{syscall.EXDEV, EXDEV},
	{syscall.ENODEV, ENODEV},
	{syscall.ENOTDIR, ENOTDIR},
	{syscall.EISDIR, EISDIR},
	{syscall.EINVAL, EINVAL},
	{syscall.ENFILE, ENFILE},
	{syscall.EMFILE, EMFILE},
	{syscall.ENOTTY, ENOTTY},
	{syscall.ETXTBSY, ETXTBSY},
	{syscall.EFBIG, EFBIG},
	{syscall.ENOSPC, ENOSPC},
	{syscall.ESPIPE, ESPIPE},
	{syscall.EROFS, EROFS},
	{syscall.EMLINK, EMLINK},
	{syscall.EPIPE, EPIPE},
	{syscall.ERANGE, ERANGE},
	{syscall.EDEADLK, EDEADLK},
	{syscall.ENAMETOOLONG, ENAMETOOLONG},
	{syscall.ENOLCK, ENOLCK},
	{syscall.ENOSYS, ENOSYS},
	{syscall.ENOTEMPTY, ENOTEMPTY},
	{syscall.ELOOP, ELOOP},
	{syscall.EOVERFLOW, EOVERFLOW},
	{syscall.EILSEQ, EILSEQ},
	{syscall.ENOTSUP, ENOTSUP},
	{syscall.ECONNRESET, ECONNRESET},
	{syscall.ETIMEDOUT, ETIMEDOUT},
	{syscall.ESTALE, ESTALE},
	{syscall.EDQUOT, EDQUOT},

	{fs.ErrNotExist, ENOENT},
	{fs.ErrExist, EEXIST},
	{fs.ErrPermission, EACCES},
	{fs.ErrClosed, EBADF},
	{fs.ErrInvalid, EINVAL},
	{errors.ErrUnsupported, ENOSYS},
}

// Of returns the code for an error of Go's: zero for nil, and EIO for one that it does not know.
func Of(err error) Code {
	if err == nil {
		return 0
	}
	if code, isCode := errors.AsType[Code](err); isCode {
		return code
	}
	for _, known := range &hostErrors {
		if errors.Is(err, known.err) {
			return known.code
		}
	}
	return EIO
}
