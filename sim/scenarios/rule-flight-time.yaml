version: 1
title: A rule's flight time carries on through a restart
about: The time for which the supervisor was away counts too.
mission: {north: 3000, up: 30}
tree: |
  <root BTCPP_format="4">
    <BehaviorTree ID="Main">
      <ReactiveFallback>
        <SubTree ID="Landings"/>
        <Sequence>
          <IsValueAbove name="Time up" value="{flight_time_s}" threshold="60"/>
          <SubTree ID="Return"/>
        </Sequence>
        <SubTree ID="ContinueFlight"/>
      </ReactiveFallback>
    </BehaviorTree>
  </root>
steps:
  - {after: 25s, do: kill_supervisor}
  - {after: 15s, do: restart_supervisor}
  - {after: 18s, expect: {actions: []}}
  - {when: {action: return/rule}, within: 7s}
expect:
  landed_at: home
  heard: {"^Time up: returning$": 1}
  logged: {"carrying on with the flight after a restart": 1}
