version: 1
title: A wide landing zone is entered at its edge
home: {height_amsl_m: 0}
mission: {north: 3000, up: 30}
landing_zones: {name: field, north: 2400, radius_m: 100}
steps:
  - {when: {from_home_m: over 2000}, do: {drain_to: 0.15}}
expect:
  landed_at: {north: 2303}
