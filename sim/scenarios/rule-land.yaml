version: 1
title: A rule on the aircraft's own values can land
home: {height_amsl_m: 2500}
mission: {north: 3000, up: 30}
tree: |
  <root BTCPP_format="4">
    <BehaviorTree ID="Main">
      <ReactiveFallback>
        <Sequence>
          <IsValueBelow name="Far" value="{battery_pct}" threshold="75"/>
          <SubTree ID="Land"/>
        </Sequence>
        <SubTree ID="Landings"/>
        <SubTree ID="ContinueFlight"/>
      </ReactiveFallback>
    </BehaviorTree>
  </root>
steps:
  - {when: {from_home_m: over 100}, do: {drain_to: 0.6}, expect: {actions: []}}
expect:
  from_home_m: 100 to 200 # where the charge fell
  first_action: land/rule
  heard: {"Far: ": some}
