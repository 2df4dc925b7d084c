version: 1
title: A rule returns for a position error
about: The shipped guards would fly on.
mission: {north: 3000, up: 30}
tree: |
  <root BTCPP_format="4">
    <BehaviorTree ID="Main">
      <ReactiveFallback>
        <SubTree ID="Landings"/>
        <Sequence>
          <IsValueAbove name="Vague" value="{position_error_m}" threshold="2"/>
          <SubTree ID="Return"/>
        </Sequence>
        <SubTree ID="ContinueFlight"/>
      </ReactiveFallback>
    </BehaviorTree>
  </root>
steps:
  - {when: {from_home_m: over 100}, expect: {actions: []}}
  - {do: {gps_error_m: 2.5}}
  - {when: {action: return/rule}, within: 4s}
expect:
  landed_at: home
  heard: {"^Vague: returning$": 1}
