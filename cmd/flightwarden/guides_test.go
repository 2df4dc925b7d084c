package main

import (
	"context"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The first flight is flown in real time, and reaches its fence in about half a minute.
const guidePatience = 2 * time.Minute

var consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")

// guideStep is a command in a page's console block, with the output that the page shows for it.
type guideStep struct {
	args  []string
	shown []string
}

func TestEachGuideWorksAsTyped(t *testing.T) {
	pages, err := filepath.Glob("../../docs/guides/*.md")
	require.NoError(t, err)
	require.NotEmpty(t, pages)
	for _, page := range pages {
		t.Run(filepath.Base(page), func(t *testing.T) {
			steps := readGuide(t, page)
			require.NotEmpty(t, steps)

			// The commands write files, so they run in a copy of the examples.
			root := t.TempDir()
			require.NoError(t, os.CopyFS(filepath.Join(root, "config/examples"), os.DirFS("../../config/examples")))
			t.Chdir(root)
			require.NoError(t, os.RemoveAll("config/examples/first-flight/state")) // left by anyone who followed the guide

			// Free ports stand in for the usual ones, where a real SITL or daemon may be listening.
			linkAddress, webAddress := freeAddresses(t)
			t.Setenv("FLIGHTWARDEN_LINK", "udpin://"+linkAddress)
			t.Setenv("FLIGHTWARDEN_WEB_LISTEN", webAddress)
			for _, step := range steps {
				step.take(t, linkAddress)
			}
		})
	}
}

func readGuide(t *testing.T, page string) (steps []guideStep) {
	text, err := os.ReadFile(page)
	require.NoError(t, err)
	for _, block := range consoleBlock.FindAllStringSubmatch(string(text), -1) {
		require.True(t, strings.HasPrefix(block[1], "$ "), "a console block starts with a command:\n%s", block[1])
		for line := range strings.Lines(block[1]) {
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				steps = append(steps, guideStep{args: strings.Fields(command)})
			} else {
				last := &steps[len(steps)-1]
				last.shown = append(last.shown, line)
			}
		}
	}
	return steps
}

func freeAddresses(t *testing.T) (udp, tcp string) {
	socket := listen(t)
	defer socket.Close()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	return socket.LocalAddr().String(), listener.Addr().String()
}

func (s guideStep) take(t *testing.T, linkAddress string) {
	typed := strings.Join(s.args, " ")
	switch {
	case s.args[0] == "cd":
		t.Chdir(s.args[1])
	case s.args[0] == "cat":
		text, err := os.ReadFile(s.args[1])
		require.NoError(t, err)
		assert.Equal(t, string(text), strings.Join(s.shown, ""), typed)
	case strings.HasPrefix(typed, "flightwarden sim serve "):
		s.leaveRunning(t, "--link", "udpout://"+linkAddress)
	case strings.HasPrefix(typed, "flightwarden run "):
		s.leaveRunning(t)
	default:
		require.Equal(t, "flightwarden", s.args[0], "the test cannot run %q", typed)
		var out terminal
		status := execute(t.Context(), s.args[1:], &out, &out)
		assert.Empty(t, s.firstMissing(out.String()), "%s printed:\n%s", typed, &out)
		wantStatus := 0
		if slices.ContainsFunc(s.shown, showsRefusal) {
			wantStatus = exitFailed
		}
		assert.Equal(t, wantStatus, status, "%s printed:\n%s", typed, &out)
	}
}

func showsRefusal(line string) bool {
	return line == "NO-GO\n" || strings.HasPrefix(line, "flightwarden: ")
}

// leaveRunning starts a command that has a terminal of its own, and waits for the output shown.
// The command runs until the guide ends.
func (s guideStep) leaveRunning(t *testing.T, extraArgs ...string) {
	var out terminal
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		assert.Zero(t, execute(ctx, slices.Concat(s.args[1:], extraArgs), &out, &out), "%v printed:\n%s", s.args, &out)
	}()
	t.Cleanup(func() { stop(); <-ended })

	deadline := time.After(guidePatience)
	for s.firstMissing(out.String()) != "" {
		select {
		case <-time.After(100 * time.Millisecond):
			continue
		case <-ended:
		case <-deadline:
		}
		require.Empty(t, s.firstMissing(out.String()), "%v printed:\n%s", s.args, &out)
	}
}

// firstMissing returns the first line shown that the output lacks, or has out of order. A page may
// leave whole lines out, and writes "..." for a part of a line that it leaves out.
func (s guideStep) firstMissing(output string) string {
	printed := strings.Split(output, "\n")
	for _, line := range s.shown {
		pattern := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(singleSpaced(line)), `\.\.\.`, ".*") + "$")
		at := slices.IndexFunc(printed, func(p string) bool { return pattern.MatchString(singleSpaced(p)) })
		if at < 0 {
			return line
		}
		printed = printed[at+1:]
	}
	return ""
}

func singleSpaced(line string) string { return strings.Join(strings.Fields(line), " ") }

// terminal holds a command's output, and may be read while the command writes.
type terminal struct {
	mu   sync.Mutex
	text strings.Builder
}

func (o *terminal) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *terminal) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}
