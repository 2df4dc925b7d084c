version: 1
title: A tree that lists wind among the causes of a diversion lands at the nearest site
vehicle: {wind_estimate: true}
mission: {north: 3000, up: 30}
rally: [{north: 500, east: 60}]
config: {weather.max_wind_mps: 6}
tree: |
  <root BTCPP_format="4">
    <BehaviorTree ID="Landings">
      <ReactiveFallback>
        <Sequence><IsImmediateLandingRequired/><SubTree ID="Land"/></Sequence>
        <Sequence><IsEmergencyLandingRequired causes="wind battery_fault home_out_of_reach"/><SubTree ID="Divert"/></Sequence>
      </ReactiveFallback>
    </BehaviorTree>
  </root>
steps:
  - {when: {from_home_m: over 400}, do: {wind: {east: 8}}}
  - {when: {action: divert/wind}, within: 1m}
expect:
  first_action: divert/wind
  from_home_m: over 490
  heard: {"PAN-PAN Wind over the limit: diverting": some}
