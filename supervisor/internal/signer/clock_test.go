package signer

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type fakeStore struct {
	ceiling, saves atomic.Uint64
	hung           chan struct{} // calls wait for it to close, unless it is nil
}

func (s *fakeStore) wait() {
	if s.hung != nil {
		<-s.hung
	}
}

func (s *fakeStore) load() (uint64, error) { s.wait(); return s.ceiling.Load(), nil }

func (s *fakeStore) save(ceiling uint64) error {
	s.wait()
	s.ceiling.Store(ceiling)
	s.saves.Add(1)
	return nil
}

func in1970() time.Time { return time.Unix(30, 0) }

func TestClockIn1970FollowsThePeerAndStaysUnderWhatIsStored(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var disk fakeStore
		c := openClock(&disk, in1970)
		defer c.stop()
		assert.EqualValues(t, 1, c.next())

		peer := uint64(1 << 45)
		c.follow(peer)
		for range 600 { // a minute
			synctest.Wait()
			peer += uint64(100 * time.Millisecond / timestampUnit)
			c.follow(peer)
			require.Equal(t, peer+1, c.next())
			require.Greater(t, disk.ceiling.Load(), peer+1, "the power may go now")
		}
		assert.Less(t, disk.saves.Load(), uint64(20))

		restarted := openClock(&disk, in1970)
		defer restarted.stop()
		assert.Greater(t, restarted.next(), c.latest)
	})
}

func TestDateIsBelievedOnlyUntilAPeerIsHeard(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		date := in1970()
		c := openClock(&fakeStore{}, func() time.Time { return date })
		defer c.stop()
		date = time.Date(2015, time.January, 1, 0, 0, 1, 0, time.UTC)
		assert.EqualValues(t, 100_000, c.next())
		c.follow(5)
		date = date.AddDate(40, 0, 0)
		time.Sleep(time.Second)
		assert.EqualValues(t, 200_000, c.next())
	})
}

func TestHungDiskHoldsUpNoFrame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk := fakeStore{hung: make(chan struct{})}
		c := openClock(&disk, in1970)
		start := time.Now()
		for i := range uint64(100) {
			c.follow(i * reserve)
			require.Equal(t, i*reserve+1, c.next())
		}
		assert.Zero(t, time.Since(start))

		time.Sleep(6 * time.Second)
		require.ErrorContains(t, (&Signer{clock: c}).StoreErr(), "not answered")

		close(disk.hung)
		synctest.Wait()
		require.NoError(t, c.saves.Err())
		assert.Greater(t, disk.ceiling.Load(), c.latest)
		c.stop()
	})
}

func TestAV1CeilingOpens(t *testing.T) {
	ceiling, err := newCeilingFile("../../testdata/v1/state").load()
	require.NoError(t, err)
	require.EqualValues(t, uint64(37851700782327), ceiling)
}
