version: 1
title: A forced landing leaves a steep slope for level ground
hills: {north: 3000, height_m: 60, width_m: 300, length_m: 3000, bearing_deg: 90}
hills_known: true
mission: {north: 5000, up: 90}
tree: |
  <root BTCPP_format="4">
    <BehaviorTree ID="Landings">
      <ReactiveFallback>
        <Sequence><IsImmediateLandingRequired/><SubTree ID="Land"/></Sequence>
        <Sequence><IsImmediateLandingRequired causes="ground_station"/><SubTree ID="Land"/></Sequence>
        <Sequence><IsEmergencyLandingRequired/><SubTree ID="Divert"/></Sequence>
      </ReactiveFallback>
    </BehaviorTree>
  </root>
vehicle: {battery: {capacity_mah: 12000}}
steps: [{when: {north_m: over 2780}, do: ground_station_lost}]
expect: {first_action: land/ground_station, logged: {"MAYDAY [0-9]+ s to land, now at": some}, north_m: 2780 to 2864} # the slope reaches 8 degrees at 2861, and a landing may miss by 3 m
