version: 1
title: PX4's return along the mission is not used after a stop, if the rest of the mission leaves the fence
about: It does not go back to the landing that it has already made, but on to the next.
firmware: px4
vehicle: {params: {px4: {RTL_TYPE: 2}}}
mission: [{north: 40, up: 15, land: true}, {north: 220, up: 15}, {north: 100, east: 80, up: 15}]
lands_at: {north: 100, east: 80}
fence: {in_file: true, box: {south: -100, north: 180, west: -100, east: 150}}
expect: {first_action: hold/fence, landed_at: {north: 100, east: 80}, closest_m: over 10}
