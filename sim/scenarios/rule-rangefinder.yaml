version: 1
title: A rule reads the rangefinder only while that sees the ground
about: No rangefinder, and one at the end of its reach, are both unknown. Only the first is a gap in the protection.
mission: {north: 3000, up: 30}
tree: |
  <root BTCPP_format="4">
    <BehaviorTree ID="Main">
      <ReactiveFallback>
        <SubTree ID="Landings"/>
        <Sequence>
          <IsValueBelow name="Low" value="{rangefinder_height_m}" threshold="31"/>
          <SubTree ID="Return"/>
        </Sequence>
        <SubTree ID="ContinueFlight"/>
      </ReactiveFallback>
    </BehaviorTree>
  </root>
steps:
  - {when: {from_home_m: over 100}, do: {rangefinder_m: 20}}
  - {after: 40s, expect: {actions: []}}
  - {do: {rangefinder_m: 60}}
  - {when: {action: return/rule}, within: 4s}
expect:
  landed_at: home
  heard: {"^Low: returning$": 1, "^A rule has no data: rangefinder": 1}
