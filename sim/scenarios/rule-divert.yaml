version: 1
title: A rule on the aircraft's own values can divert
home: {height_amsl_m: 2500}
mission: {north: 3000, up: 30}
tree: |
  <root BTCPP_format="4">
    <BehaviorTree ID="Main">
      <ReactiveFallback>
        <SubTree ID="Landings"/>
        <Sequence>
          <IsValueAbove name="Far" value="{home_distance_m}" threshold="300"/>
          <SubTree ID="Divert"/>
        </Sequence>
        <SubTree ID="ContinueFlight"/>
      </ReactiveFallback>
    </BehaviorTree>
  </root>
steps:
  - {when: {from_home_m: over 100}, expect: {actions: []}}
expect:
  landed_at: home
  first_action: divert/rule
  heard: {"Far: ": some}
