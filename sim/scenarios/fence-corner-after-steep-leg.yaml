version: 1
title: A corner is not slowed for when the slope of its leg already keeps the speed down
firmware: ardupilot
vehicle: {params: {ardupilot: {PSC_JERK_XY: 2}}}
mission: [{up: 70}, {east: 100, up: 70}, {north: 60, east: 100, up: 30}, {east: 60, up: 30}]
fence: {box: {south: -200, north: 84, west: -200, east: 300}}
link: {delay: 200ms}
config: {terrain.flat: true}
expect: {sent: {any: none}, landed_at: home, closest_m: 20 to 30}
