package assess

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestAStepBackInTheMissionCountsOnlyOnceItHasLasted(t *testing.T) {
	var p progress
	assert.Equal(t, 3, p.follow(time.Minute, 3))
	assert.Equal(t, 3, p.follow(time.Minute+time.Second, 2))
	assert.Equal(t, 2, p.follow(time.Minute+2*time.Second, 2))
	assert.Equal(t, 4, p.follow(time.Minute+2*time.Second, 4))
}
