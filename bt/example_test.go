package bt_test

import (
	"fmt"
	"log"

	"github.com/flightwarden/flightwarden/bt"
)

// A robot patrols until its battery is low. The latch keeps it heading for the
// dock when the voltage recovers.
func Example() {
	volts := bt.Declare[float64](bt.NewBlackboard(), "volts")
	action := func(name string) *bt.Node {
		return bt.Action(name,
			func() bt.Status { fmt.Println("  tick", name); return bt.Running },
			func() { fmt.Println("  halt", name) })
	}
	isLow := bt.Condition("IsLow", func() bool {
		v, known := volts.Get()
		return known && v < 14
	})
	tree, err := bt.NewTree(bt.ReactiveFallback("robot",
		bt.ReactiveSequence("recharge",
			bt.Fallback("needed", bt.IsLatched("low"), bt.Sequence("trigger", isLow, bt.SetLatch("low"))),
			action("Dock")),
		action("Patrol")))
	if err != nil {
		log.Fatal(err)
	}
	for _, v := range []float64{15, 13.9, 14.4} {
		fmt.Println(v, "V")
		volts.Set(0, v)
		fmt.Println(" ", tree.Tick())
	}
	// Output:
	// 15 V
	//   tick Patrol
	//   RUNNING
	// 13.9 V
	//   tick Dock
	//   halt Patrol
	//   RUNNING
	// 14.4 V
	//   tick Dock
	//   RUNNING
}
