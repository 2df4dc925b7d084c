package link

import (
	"bytes"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func liveHeapBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestFloodAndGarbageThatNobodyReceivesUseBoundedMemory(t *testing.T) {
	l := open(t, "tcpin://127.0.0.1:0")
	far := connect(t, "tcp", l)
	expectUp(t, l)
	garbage := make([]byte, 20<<10)
	_, _ = rand.NewChaCha8([32]byte{}).Read(garbage)
	burst := slices.Concat(garbage, bytes.Repeat(beat(1), 1000))

	before := liveHeapBytes()
	for range 200 { // 25 MB, were it all kept
		write(t, far, burst)
	}
	write(t, far, beat(2))
	far.Close()
	assert.Eventually(t, func() bool {
		l.mu.Lock()
		defer l.mu.Unlock()
		return l.down != nil
	}, patience, retryPause/50, "all has been read")
	assert.Less(t, liveHeapBytes()-before, 4<<20)

	var newest []byte
	for event := next(t, l); event.Down == nil; event = next(t, l) {
		newest = event.Frames[len(event.Frames)-1].Raw
	}
	assert.Equal(t, beat(2), newest)
}
