version: 1
title: The gate silences a rule that has no condition
home: {height_amsl_m: -20}
mission: {north: 3000, up: 30}
tree: |
  <root BTCPP_format="4">
    <BehaviorTree ID="Main">
      <ReactiveFallback>
        <SubTree ID="Landings"/>
        <Sequence>
          <AlwaysSuccess/>
          <SubTree ID="Return"/>
        </Sequence>
        <SubTree ID="ContinueFlight"/>
      </ReactiveFallback>
    </BehaviorTree>
  </root>
steps:
  - {when: {sent: {any: some}}, within: 1m}
  - {after: 2s, do: select_mission}
  - {name: overruled, after: 1s}
  - {after: 40s}
ends_in_flight: true
expect:
  from_home_m: over 100
  since: overruled
  commands: []
