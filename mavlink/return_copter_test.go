package mavlink

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFromCopter47SmartRTLLandsWhateverTheFinalAltitude(t *testing.T) {
	hovers := func(finalAltitude string, mode ReturnMode) bool {
		telemetry := Telemetry{Params: (*arduPilot)(nil).interpret(paramValues{finalAltitude: 100})}
		path := ReturnPath{WaitS: telemetry.Params.waitS}
		telemetry.planCopterReturn(&path, &Departure{Mode: mode})
		return math.IsInf(path.WaitS, 1)
	}
	assert.True(t, hovers("RTL_ALT_FINAL", SmartRTL))
	assert.True(t, hovers("RTL_ALT_FINAL_M", RTL))
	assert.False(t, hovers("RTL_ALT_FINAL_M", SmartRTL))
}
