// Package missions holds what the aircraft is asked to do: the shipped behaviour
// trees, and readers for the operator's files.
package missions

import "github.com/flightwarden/flightwarden/bt"

// Tree builds the shipped trees from leaves that the caller makes by name.
//
// A plain Sequence does not re-check its condition while its action runs, and the
// flight actions never finish, so each landing and the return last until the tree
// is released. No Parallel here can be failed by its alert alone.
func Tree(leaf func(name string) *bt.Node) *bt.Node {
	const abandoned = "mission-abandoned"
	announced := func(action, alert string) *bt.Node {
		return bt.Parallel("", bt.SuccessAll, bt.FailureAll, leaf(action), leaf(alert))
	}
	return bt.ReactiveFallback("flightwarden",
		bt.Sequence("immediate-landing",
			leaf("IsImmediateLandingRequired"),
			announced("ExecuteVerticalDescent", "BroadcastMayday")),
		bt.Sequence("emergency-landing",
			leaf("IsEmergencyLandingRequired"),
			announced("NavigateToNearestLandingZone", "TransmitTelemetry")),
		bt.ReactiveFallback("continue-flight",
			bt.ReactiveSequence("guards",
				bt.Inverter(bt.IsLatched(abandoned)),
				leaf("IsLocalizationValid"),
				leaf("IsWithinGeofence"),
				leaf("IsEnergyForReturnAvailable"),
				leaf("IsCommunicationAlive"),
				leaf("IsWeatherFlyable"),
				bt.Inverter(leaf("IsReturnRequired")),
				bt.ReactiveFallback("mission",
					bt.ReactiveSequence("warning", leaf("IsWarning"), announced("ReduceSpeed", "LogWarning")),
					leaf("ExecuteMission"))),
			bt.ReactiveFallback("recovery",
				bt.Sequence("return",
					leaf("IsReturnRequired"),
					bt.SetLatch(abandoned),
					announced("ReturnToBase", "SendAlert")),
				bt.Sequence("final-hold",
					leaf("IsHoldFinal"),
					bt.SetLatch(abandoned),
					announced("EmergencyStop", "SendAlert")),
				announced("EmergencyStop", "SendAlert"))))
}
