version: 1
title: A delivery downwind is finished, although the cautious price of a return would not cover it
about: The rest of a mission is priced as it will be flown. Only the doubt about that price takes no credit for the wind.
firmware: px4
vehicle:
  speed_mps: 12.5
  battery: {capacity_mah: 1690, resistance: 0.3, earlier_flights: [{lands_with: 0.2, left_on: 1m}]}
wind: {north: -7, east: 3}
mission: [{north: -120, east: 280, up: 25}, {north: -560, east: 900, up: 25}, {north: -1060, east: 1230, up: 25}, {north: -1430, east: 1820, up: 25}]
lands_at: {north: -1610, east: 1970}
config: {terrain.flat: true}
expect: {landed_at: {north: -1610, east: 1970}, commands: [], charge: under 0.45}
