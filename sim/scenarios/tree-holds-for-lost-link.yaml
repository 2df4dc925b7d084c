version: 1
title: A tree that does not return for a lost link holds, resumes when it is back, and returns when it stays lost
mission: {north: 3000, up: 30}
tree: |
  <root BTCPP_format="4">
    <BehaviorTree ID="Recovery">
      <ReactiveFallback>
        <Sequence><IsReturnRequired except="ground_station"/><SetLatch latch="mission-abandoned"/><SubTree ID="Return"/></Sequence>
        <Sequence><IsHoldFinal/><SetLatch latch="mission-abandoned"/><SubTree ID="Hold"/></Sequence>
        <SubTree ID="Hold"/>
      </ReactiveFallback>
    </BehaviorTree>
  </root>
steps:
  - {when: {from_home_m: over 100}, do: ground_station_lost}
  - {when: {action: hold/ground_station}, within: 20s}
  - {after: 10s, do: ground_station_back}
  - {when: {from_home_m: over 400}, within: 1m, do: ground_station_lost}
expect:
  actions: [hold/ground_station, continue/none, hold/ground_station, return/hold_unanswered, continue/none]
  landed_at: home
