package bt_test

import (
	"fmt"
	"log"
	"testing/fstest"
	"time"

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
		fmt.Println(" ", tree.Tick(0))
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

// A tree from XML, with leaves written in Go.
func ExampleLoader() {
	loader := bt.Loader{
		Models: []bt.Model{{ID: "Drive", Ports: []bt.Port{{Name: "speed", Required: true}}}},
		FS: fstest.MapFS{"robot.xml": {Data: []byte(`
			<root BTCPP_format="4">
			  <BehaviorTree ID="Robot">
			    <Fallback>
			      <Timeout msec="1000"><Drive name="dash" speed="2"/></Timeout>
			      <Drive name="crawl" speed="0.5"/>
			    </Fallback>
			  </BehaviorTree>
			</root>`)}},
	}
	spec, _, err := loader.Load("robot.xml")
	if err != nil {
		log.Fatal(err)
	}
	tree, err := spec.Build(func(leaf *bt.Spec) *bt.Node {
		speed := leaf.Number("speed")
		return bt.Action(leaf.Name, func() bt.Status { fmt.Println(speed, "m/s"); return bt.Running }, nil)
	})
	if err != nil {
		log.Fatal(err)
	}
	tree.Tick(0)
	tree.Tick(time.Second)
	for _, node := range tree.Nodes() {
		fmt.Printf("%*s%s %s\n", 2*node.Depth, "", node.Name, node.Status)
	}
	// Output:
	// 2 m/s
	// 0.5 m/s
	// Fallback RUNNING
	//   Timeout FAILURE
	//     dash IDLE
	//   crawl RUNNING
}
