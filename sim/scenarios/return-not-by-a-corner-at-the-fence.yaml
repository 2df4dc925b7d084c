version: 1
title: A way along the mission's legs does not turn at a waypoint beside the fence
about: The mission's altitudes suggest hills, so the aircraft keeps to its legs where it can.
firmware: px4
mission: [{north: 60, up: 15}, {north: 150, up: 40}, {north: 197, up: 40}, {north: 205, up: 40}, {north: 120, east: 90, up: 40}]
lands_at: {north: 120, east: 90}
fence: {in_file: true, box: {south: -100, north: 200, west: -100, east: 150}}
expect: {first_action: hold/fence, state: landed, closest_m: over 10}
