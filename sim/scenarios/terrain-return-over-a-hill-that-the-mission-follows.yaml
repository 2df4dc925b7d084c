version: 1
title: Someone else's RTL is left alone if it clears the hill that the mission follows
hills: {north: 250, height_m: 30, width_m: 300}
vehicle: {params: {px4: {RTL_RETURN_ALT: 50}, ardupilot: {RTL_ALT: 5000}}}
mission: [{north: 100, up: 30}, {north: 175, up: 52}, {north: 250, up: 62}, {north: 325, up: 52}, {north: 400, up: 30}, {north: 1500, up: 30}, {east: 500, up: 30}]
steps: {when: {north_m: over 520}, within: 5m, do: select_return}
expect: {commands: [], landed_at: home}
