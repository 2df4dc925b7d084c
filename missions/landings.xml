<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Flightwarden">
  <include path="guards.xml"/>
  <include path="recovery.xml"/>

  <BehaviorTree ID="Flightwarden">
    <ReactiveFallback>
      <SubTree ID="Landings"/>
      <SubTree ID="ContinueFlight"/>
    </ReactiveFallback>
  </BehaviorTree>

  <!-- A plain Sequence does not look back at its trigger, and Land and Divert never end: each latches. -->
  <BehaviorTree ID="Landings">
    <ReactiveFallback>
      <Sequence name="immediate-landing">
        <IsImmediateLandingRequired causes="thrust_lost position_lost battery_collapse energy_spent no_site failsafe_land far_outside"/>
        <SubTree ID="Land"/>
      </Sequence>
      <Sequence name="emergency-landing">
        <IsEmergencyLandingRequired causes="battery_fault home_out_of_reach"/>
        <SubTree ID="Divert"/>
      </Sequence>
    </ReactiveFallback>
  </BehaviorTree>

  <!-- FAILURE_ALL keeps a failed alert from halting the action. The decorators try a refused action again. -->

  <BehaviorTree ID="Land">
    <KeepRunningUntilFailure>
      <ForceSuccess>
        <Parallel success_policy="SUCCESS_ALL" failure_policy="FAILURE_ALL">
          <ExecuteVerticalDescent/>
          <BroadcastMayday/>
        </Parallel>
      </ForceSuccess>
    </KeepRunningUntilFailure>
  </BehaviorTree>

  <BehaviorTree ID="Divert">
    <KeepRunningUntilFailure>
      <ForceSuccess>
        <Parallel success_policy="SUCCESS_ALL" failure_policy="FAILURE_ALL">
          <NavigateToNearestLandingZone/>
          <TransmitTelemetry/>
        </Parallel>
      </ForceSuccess>
    </KeepRunningUntilFailure>
  </BehaviorTree>
</root>
