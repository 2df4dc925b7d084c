version: 1
title: A rule returns for vibration that lasts
about: The stream is asked for again when the autopilot forgets it.
mission: {north: 3000, up: 30}
tree: |
  <root BTCPP_format="4">
    <BehaviorTree ID="Main">
      <ReactiveFallback>
        <SubTree ID="Landings"/>
        <Sequence>
          <IsValueAbove name="Shaking" value="{vibration_mps2}" threshold="30"/>
          <SubTree ID="Return"/>
        </Sequence>
        <SubTree ID="ContinueFlight"/>
      </ReactiveFallback>
    </BehaviorTree>
  </root>
steps:
  - {when: {from_home_m: over 50}, do: {vibration_mps2: 45}}
  - {after: 1s, do: {vibration_mps2: 0}}
  - {after: 3s, do: forget_streams}
  - {after: 10s, expect: {actions: []}}
  - {do: {vibration_mps2: 45}}
  - {when: {action: return/rule}, within: 4s}
expect:
  landed_at: home
  heard: {"^Shaking: returning$": 1}
