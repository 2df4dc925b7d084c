version: 1
title: A mission that flies to a waypoint near the fence, to land under it, is left alone
mission: [{north: 200, east: 200, up: 15}]
landing_sequence: [{north: 100, east: 100, up: 15}, {north: 0, east: 1, up: 15}]
fence: {box: {south: -100, north: 400, west: -3, east: 300}}
expect: {landed_at: home, closest_m: 2 to 4, actions: []}
