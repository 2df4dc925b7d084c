version: 1
title: A failsafe's return into a ridge is replaced by the way to the destination when the climb cannot be afforded
firmware: ardupilot
vehicle: {battery: {capacity_mah: 3000}}
hills: {north: 450, height_m: 120, width_m: 400, length_m: 3000, bearing_deg: 90}
hills_known: true
mission: [{north: 200, up: 30}, {north: 380, up: 150}, {north: 520, up: 150}, {north: 750, up: 30}, {north: 1000, up: 30}]
lands_at: {north: 1100}
checker: true
expect: {first_action: return/failsafe_detour, landed_at: {north: 1100}, lowest_agl_m: over 15}
cases:
  - title: for a lost link
    steps:
      - {when: {north_m: over 830}, do: {drain_to: 0.42}}
      - {after: 6s, do: rc_lost}
  - title: for a low battery, which would last for the straight way
    vehicle: {battery: {capacity_mah: 4000, earlier_flights: [{lands_with: 0.2}]}, failsafes: {battery: return, battery_at: 0.33}}
    steps: {when: {north_m: over 830}, do: {drain_to: 0.34}}
