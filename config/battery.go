package config

import "time"

// Battery is the battery section.
type Battery struct {
	Chemistry string        `key:"chemistry" default:"auto" oneof:"auto lipo li-ion" doc:"How voltage is read as charge, and when a cell counts as failing. auto is lipo, the cautious reading, unless the autopilot's parameters or the voltage at rest show Li-ion."`
	Cells     int           `key:"cells" default:"0" min:"0" max:"28" doc:"Cells in series; 0 asks the autopilot, or infers them from the voltage."`
	Endurance time.Duration `key:"endurance" default:"0s" min:"0s" max:"10h" doc:"How long a full pack hovers the aircraft, for walking a plan before flight; 0s is unknown. In flight it is measured."`
}
