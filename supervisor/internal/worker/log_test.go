package worker

import (
	"fmt"
	"io"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

func TestRepeatsAreCountedAndAnErrorIsNotCrowdedOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var out strings.Builder
		log, group := NewLog(slog.NewTextHandler(&out, nil)), NewGroup()
		group.Go("log", log.Serve)
		for i := range maxMessages + 6 {
			log.Write(slog.LevelWarn, "again")
			log.Write(slog.LevelInfo, fmt.Sprint("line ", i))
			synctest.Wait()
		}
		log.Write(slog.LevelError, "link down")
		time.Sleep(logWindow + time.Second)
		log.Write(slog.LevelWarn, "again")
		group.Stop(time.Second)

		require.Equal(t, maxRepeats+1, strings.Count(out.String(), "msg=again"))
		for _, line := range []string{"of=again count=496", "dropped=7", "link down"} {
			require.Contains(t, out.String(), line)
		}
	})
}

func TestABlockedLogHoldsUpNeitherItsWriterNorTheStop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		unread, out := io.Pipe()
		defer unread.Close()
		log, group, start := NewLog(slog.NewTextHandler(out, nil)), NewGroup(), time.Now()
		group.Go("log", log.Serve)
		for range 2 * logBacklog {
			log.Write(slog.LevelInfo, "line")
		}
		group.Stop(time.Second)
		require.Equal(t, time.Second, time.Since(start))
		require.GreaterOrEqual(t, log.dropped.Load(), int64(logBacklog-1))
	})
}
