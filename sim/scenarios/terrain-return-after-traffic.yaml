version: 1
title: The RTL that follows traffic avoidance is replaced if it leads into a hill that the mission climbs over
about: Nobody chose this RTL, and there is no terrain file.
firmware: ardupilot
vehicle: {params: {ardupilot: {AVD_ENABLE: 1, AVD_F_ACTION: 4, AVD_F_RCVRY: 2}}}
hills: {north: 200, height_m: 70, width_m: 200}
mission: [{north: 100, up: 30}, {north: 160, up: 90}, {north: 240, up: 90}, {north: 300, up: 30}, {north: 900, up: 30}]
steps: {when: {north_m: over 420}, within: 3m, do: {traffic: 4s}}
expect: {first_action: return/illegal_return, landed_at: home, lowest_agl_m: over 10}
