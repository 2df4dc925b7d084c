package config

import "time"

// Battery is the battery section.
type Battery struct {
	Chemistry string        `key:"chemistry" default:"auto" oneof:"auto lipo li-ion" doc:"Sets the voltage curve and the cell voltage limits. auto assumes LiPo unless the autopilot's parameters or the resting voltage show Li-ion."`
	Cells     int           `key:"cells" default:"0" min:"0" max:"28" doc:"The number of cells in series. With 0, it comes from the autopilot or is inferred from the voltage."`
	Endurance time.Duration `key:"endurance" default:"0s" min:"0s" max:"10h" doc:"The hover time on a full battery, or 0s if unknown. The preflight check needs it to pass a mission."`
}
