// Package browsertest drives headless Chromium for the tests of the status page and the reports.
package browsertest

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// A loaded machine can take this long to start the browser.
const patience = time.Minute

// browser speaks the DevTools protocol over a pair of pipes, so it opens no port.
type browser struct {
	commands io.Writer

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan message
	errors  map[string][]string // that each tab has logged
}

type message struct {
	ID      int             `json:"id,omitempty"`
	Session string          `json:"sessionId,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  json.RawMessage `json:"params,omitempty"`
	Result  json.RawMessage `json:"result,omitempty"`
	Error   json.RawMessage `json:"error,omitempty"`
}

type fields = map[string]any

// shared is one browser for all of a package's tests, since starting it costs more than any of them.
var shared = sync.OnceValues(func() (*browser, error) {
	path, err := exec.LookPath("chromium")
	if err != nil {
		return nil, err
	}
	profile, err := os.MkdirTemp("", "flightwarden-browser")
	if err != nil {
		return nil, err
	}
	// Chromium exits when the end of the tests closes its pipe, and the shell then removes its profile.
	arguments := []string{
		"-c", `"$@"; rm -rf "$0"`, profile, path, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--no-proxy-server", "--disable-background-timer-throttling", "--hide-scrollbars",
		"--no-startup-window", "--remote-debugging-pipe", "--user-data-dir=" + profile,
	}
	if os.Geteuid() == 0 {
		arguments = append(arguments, "--no-sandbox")
	}
	theirCommands, commands, errIn := os.Pipe()
	answers, theirAnswers, errOut := os.Pipe()
	if err := errors.Join(errIn, errOut); err != nil {
		return nil, err
	}
	defer theirCommands.Close()
	defer theirAnswers.Close()
	process := exec.Command("sh", arguments...)
	process.ExtraFiles = []*os.File{theirCommands, theirAnswers}
	b := &browser{commands: commands, waiting: map[int]chan message{}, errors: map[string][]string{}}
	go b.listen(bufio.NewReader(answers))
	return b, process.Start()
})

func (b *browser) listen(answers *bufio.Reader) {
	for {
		text, err := answers.ReadBytes(0)
		var m message
		if err != nil || json.Unmarshal(text[:len(text)-1], &m) != nil {
			return
		}
		b.mu.Lock()
		switch m.Method {
		case "":
			b.waiting[m.ID] <- m
			delete(b.waiting, m.ID)
		case "Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded":
			b.errors[m.Session] = append(b.errors[m.Session], string(m.Params))
		}
		b.mu.Unlock()
	}
}

func (b *browser) call(session, method string, params fields, result any) error {
	answer := make(chan message, 1)
	b.mu.Lock()
	b.lastID++
	id := b.lastID
	b.waiting[id] = answer
	b.mu.Unlock()
	request := fields{"id": id, "method": method, "params": params}
	if session != "" {
		request["sessionId"] = session
	}
	text, err := json.Marshal(request)
	if err != nil {
		return err
	}
	if _, err := b.commands.Write(append(text, 0)); err != nil {
		return err
	}
	select {
	case m := <-answer:
		if m.Error != nil {
			return fmt.Errorf("%s: %s", method, m.Error)
		}
		return json.Unmarshal(m.Result, result)
	case <-time.After(patience):
		return fmt.Errorf("%s: no answer from the browser", method)
	}
}
