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

// explain words a network error. It leaves out what differs from one try to the
// next, such as a local port, so that one fault always reads the same.
func explain(err error) error {
	var (
		explained reason
		lookup    *net.DNSError
		operation *net.OpError
	)
	switch {
	case errors.As(err, &explained):
		return err
	case errors.As(err, &lookup):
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
	case errors.As(err, &operation):
		return operation.Err
	}
	return err
}

func isAny(err error, targets ...error) bool {
	return slices.ContainsFunc(targets, func(target error) bool { return errors.Is(err, target) })
}
