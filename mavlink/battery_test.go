package mavlink

import (
	"math"
	"testing"
	"time"

	"github.com/bluenviron/gomavlib/v3/pkg/dialects/common"
	"github.com/stretchr/testify/require"
)

func TestAPackThatListsNoCellsKeepsTheSummarysVoltage(t *testing.T) {
	var v Vehicle
	status := &common.MessageBatteryStatus{CurrentConsumed: 2217}
	for i := range status.Voltages {
		status.Voltages[i] = math.MaxUint16
	}
	v.decodeBatterySummary(0, &common.MessageSysStatus{VoltageBattery: 15500})
	v.decodeBattery(time.Second/2, status) // a count is believed at its second report
	v.decodeBattery(time.Second, status)
	require.InDelta(t, 15.5, v.Battery().Value.VoltageV, 0.001)
	require.InDelta(t, 2217, v.Battery().Value.ConsumedMAh, 0)
	v.decodeBattery(time.Minute, status)
	require.True(t, math.IsNaN(v.Battery().Value.VoltageV), "the summary is stale")
}
