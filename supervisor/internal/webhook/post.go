package webhook

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"syscall"

	"github.com/flightwarden/flightwarden/config"
)

const maxTokenBytes = 8 << 10

// errRejected marks a message that a retry cannot deliver. It is dropped, so that it does not block the queue.
var errRejected = errors.New("the server rejects the message")

var client = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

func post[M Post[M]](ctx context.Context, to config.Webhook, m M) error {
	body, err := json.Marshal(m.body())
	if err != nil {
		return fmt.Errorf("%w: %w", errRejected, err)
	}
	ctx, cancel := context.WithTimeout(ctx, to.Timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, to.URL, bytes.NewReader(body))
	if err != nil {
		return errors.New("webhook.url is not a URL")
	}
	request.Header.Set("Content-Type", "application/json")
	if to.TokenFile != "" {
		token, err := readToken(to.TokenFile)
		if err != nil {
			return fmt.Errorf("webhook.token_file: %w", err)
		}
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := client.Do(request)
	if err != nil {
		return withoutAddress(err)
	}
	response.Body.Close()
	switch status := response.StatusCode; {
	case status/100 == 2:
		return nil
	case status/100 == 3:
		return fmt.Errorf("HTTP %d, and redirects are not followed", status)
	case status == http.StatusBadRequest, status == http.StatusRequestEntityTooLarge, status == http.StatusUnprocessableEntity:
		return fmt.Errorf("%w with HTTP %d", errRejected, status)
	default:
		return fmt.Errorf("HTTP %d", status)
	}
}

// readToken is called for each request, so that a token can be replaced at any time.
func readToken(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxTokenBytes+1))
	if err != nil {
		return "", err
	}
	token := strings.TrimSpace(strings.TrimPrefix(string(data), "\uFEFF"))
	if token == "" || len(data) > maxTokenBytes || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", fmt.Errorf("%s must hold the token alone: one word of ASCII, at most %d bytes", path, maxTokenBytes)
	}
	return token, nil
}

// withoutAddress rewords an error, because net/http's errors quote the URL, which may hold a secret.
func withoutAddress(err error) error {
	if errno, is := errors.AsType[syscall.Errno](err); is {
		return errno
	}
	switch {
	case errors.As(err, new(*net.DNSError)):
		return errors.New("the host's name cannot be resolved")
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return errors.New("the server's certificate is not trusted; check it, and this computer's clock")
	case errors.Is(err, context.DeadlineExceeded):
		return errors.New("no answer within webhook.timeout")
	}
	return errors.New("the connection ended without an HTTP answer")
}
