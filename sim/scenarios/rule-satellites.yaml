version: 1
title: A rule lands for too few satellites
about: The shipped tree would hold for 20 s first.
mission: {north: 3000, up: 30}
tree: |
  <root BTCPP_format="4">
    <BehaviorTree ID="Main">
      <ReactiveFallback>
        <Sequence>
          <IsValueBelow name="Satellites" value="{satellites}" threshold="5" for_s="1"/>
          <SubTree ID="Land"/>
        </Sequence>
        <SubTree ID="Flightwarden"/>
      </ReactiveFallback>
    </BehaviorTree>
  </root>
steps:
  - {when: {from_home_m: over 100}, expect: {actions: []}}
  - {do: gps_lost}
  - {when: {action: land/rule}, within: 4s}
expect:
  state: landed
  heard: {Satellites: some}
