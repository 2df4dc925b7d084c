version: 1
title: A rule does not fight the pilot
home: {height_amsl_m: 0}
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
  - {when: {from_home_m: over 100}, do: {named_values: {RAIN: 1}}}
  - {when: {action: return/rule}, within: 4s}
  - {after: 5s, do: select_mission}
  - {name: overruled, after: 1s}
  - {after: 40s, expect: {since: overruled, commands: []}}
  - {expect: {actions: [return/rule, continue/none]}}
  - {name: dry, do: {named_values: {RAIN: 0}}}
  - {after: 15s, do: {named_values: {RAIN: 1}}}
expect:
  landed_at: home
  since: dry
  first_action: return/rule
