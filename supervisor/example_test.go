package supervisor_test

import (
	"fmt"
	"log"
	"maps"
	"strings"
	"time"

	"github.com/flightwarden/flightwarden/bt"
	"github.com/flightwarden/flightwarden/config"
	"github.com/flightwarden/flightwarden/supervisor"
)

// isAloftFor is a trigger for testdata/time-limit.xml. A condition is asked only in flight, so
// its first question marks the take-off.
var isAloftFor = supervisor.Node{
	ID:    "IsAloftFor",
	Doc:   "The flight has lasted this long.",
	Ports: []bt.Port{{Name: "minutes", Required: true}},
	NewCondition: func(spec *bt.Spec, _ *bt.Blackboard) func(time.Duration) bool {
		limit, takeOff := time.Duration(spec.Number("minutes")*float64(time.Minute)), time.Duration(-1)
		return func(now time.Duration) bool {
			if takeOff < 0 {
				takeOff = now
			}
			return now-takeOff > limit
		}
	},
}

func ExampleNode() {
	tree, err := supervisor.LoadTree("testdata/time-limit.xml", isAloftFor)
	if err != nil {
		log.Fatal(err)
	}
	trace, _ := tree.Trace("Too long=true")
	fmt.Println(trace[strings.LastIndex(trace, "intent"):])
	// Output: intent: return
}

func ExampleLoadTree() {
	tree, err := supervisor.LoadTree("") // the shipped one
	if err != nil {
		log.Fatal(err)
	}
	_, proven := tree.Prove()
	fmt.Println(proven, maps.Collect(tree.Responses)["wind"])
	// Output: true return
}

func ExampleLoad() {
	cfg := config.Default()
	cfg.Tree = "testdata/time-limit.xml"
	_, err := supervisor.Load(cfg)
	fmt.Println(strings.Contains(err.Error(), "IsAloftFor"))

	_, err = supervisor.Load(cfg, isAloftFor) // pass the setup to Run
	fmt.Println(err)
	// Output:
	// true
	// <nil>
}

func ExampleWriteNodeModel() {
	var model strings.Builder
	if err := supervisor.WriteNodeModel(&model, isAloftFor); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Contains(model.String(), `<Condition ID="IsAloftFor">`))
	// Output: true
}

func ExampleCore_Step() {
	setup, err := supervisor.Load(config.Default())
	if err != nil {
		log.Fatal(err)
	}
	core, err := supervisor.NewCore(setup)
	if err != nil {
		log.Fatal(err)
	}
	heartbeat, _ := core.Step(0, nil) // no frame has arrived yet
	fmt.Println(len(heartbeat), "bytes to send; step again at", core.NextTick())
	// Output: 21 bytes to send; step again at 50ms
}
