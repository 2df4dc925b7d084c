version: 1
title: A return to a home 15 m inside the fence is left alone
firmware: ardupilot
vehicle: {params: {ardupilot: {RTL_ALT_TYPE: 1}}}
mission: {north: 200, up: 20}
fence: {box: {south: -15, north: 300, west: -100, east: 100}}
steps: [{when: {north_m: over 190}}]
expect: {landed_at: home, closest_m: 13 to 16, actions: []}
