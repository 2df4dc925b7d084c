version: 1
title: A corner with room to stop is not slowed for while the aircraft is still speeding up
about: It lags its setpoint then, and will have caught up by the corner.
firmware: px4
vehicle: {speed_mps: 14.4}
link: {delay: 150ms}
mission: [{north: 110, up: 15}, {north: 20, up: 15}]
fence: {box: {south: -200, north: 122, west: -200, east: 200}}
checker: true
expect: {commands: [], closest_m: 10 to 16, landed_at: home}
