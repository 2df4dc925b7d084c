version: 1
title: The manual's rain rule returns and latches
about: One wet sample, or another aircraft's sensor, causes nothing.
home: {height_amsl_m: 488}
mission: {north: 3000, up: 30}
tree: |
  <root BTCPP_format="4">
    <BehaviorTree ID="Main">
      <ReactiveFallback>
        <SubTree ID="Landings"/>
        <Sequence>
          <IsValueAbove name="Rain" value="{named.RAIN}" threshold="0.5"/>
          <SubTree ID="Return"/>
        </Sequence>
        <SubTree ID="ContinueFlight"/>
      </ReactiveFallback>
    </BehaviorTree>
  </root>
steps:
  - {when: {from_home_m: over 100}, do: {named_values: {RAIN: 0.9}}}
  - {after: 1s, do: {named_values: {RAIN: 0.1}}}
  - {after: 5s, do: {neighbours_values: {RAIN: 0.9}}}
  - {after: 5s, expect: {actions: []}}
  - {do: {named_values: {RAIN: 0.9}}}
  - {when: {action: return/rule}, within: 4s, do: {named_values: {RAIN: 0}}}
expect:
  landed_at: home
  actions: [return/rule, continue/none]
  heard: {Rain: 1, "^Rain: returning$": 1}
