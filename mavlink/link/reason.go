package link

import (
	"context"
	"errors"
	"io"
	"net"
	"os"
	"slices"
	"syscall"
)

// A reason is an error in an operator's words.
type reason struct {
	words string
	cause error
}

func (r reason) Error() string { return r.words }
func (r reason) Unwrap() error { return r.cause }

// explain rewords a network error for the operator. It omits details that vary between attempts, such as a
// local port, so that the same fault always gives the same text.
func explain(err error) error {
	_, isExplained := errors.AsType[reason](err)
	_, isLookup := errors.AsType[*net.DNSError](err)
	operation, isOperation := errors.AsType[*net.OpError](err)
	switch {
	case isExplained:
		return err
	case isLookup:
		return reason{"the host's name cannot be resolved", err}
	case errors.Is(err, syscall.EADDRINUSE):
		return reason{"the port is in use by another program", err}
	case errors.Is(err, syscall.EADDRNOTAVAIL):
		return reason{"this computer has no such address; 0.0.0.0 listens on all that it has", err}
	case errors.Is(err, syscall.ECONNREFUSED):
		return reason{"connection refused; nothing is listening on that port", err}
	case isAny(err, io.EOF, syscall.ECONNRESET, syscall.EPIPE):
		return reason{"the other end closed the connection", err}
	case isAny(err, syscall.ENETUNREACH, syscall.EHOSTUNREACH, syscall.ENETDOWN, syscall.EHOSTDOWN):
		return reason{"the host cannot be reached; check the network", err}
	case isAny(err, syscall.ETIMEDOUT, os.ErrDeadlineExceeded, context.DeadlineExceeded):
		return reason{"the other end is not responding", err}
	case isOperation:
		return operation.Err
	}
	return err
}

func isAny(err error, targets ...error) bool {
	return slices.ContainsFunc(targets, func(target error) bool { return errors.Is(err, target) })
}
