version: 1
title: An RTL along the mission is not ordered if it would turn at a waypoint beside the fence
about: Every leg is inside the fence. The third waypoint is 3 m from it.
firmware: px4
vehicle: {speed_mps: 8, params: {px4: {RTL_TYPE: 2}}}
mission: [{north: 40, up: 15}, {north: 80, up: 15}, {north: 147, east: 40, up: 15}, {north: 80, east: 80, up: 15}]
lands_at: {north: 80, east: 80}
fence: {in_file: true, box: {south: -100, north: 150, west: -100, east: 150}}
config: {terrain.flat: true, hold_timeout: 10s}
expect: {first_action: hold/fence, landed_at: {north: 80, east: 80}, closest_m: over 10}
