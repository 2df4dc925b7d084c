package link

import (
	"cmp"
	"syscall"
)

// control runs a system call on the descriptor of a socket or file.
func control(conn syscall.Conn, call func(fd int) error) error {
	raw, err := conn.SyscallConn()
	if err != nil {
		return err
	}
	var callErr error
	err = raw.Control(func(fd uintptr) { callErr = call(int(fd)) })
	return cmp.Or(err, callErr)
}
