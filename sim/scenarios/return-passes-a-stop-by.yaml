version: 1
title: A return ends at a base, although PX4's RTL would take a delivery stop for the mission's landing
firmware: px4
vehicle: {params: {px4: {RTL_TYPE: 1}}}
mission: [{north: 200, up: 15, land: true}, {north: 900, up: 15}]
lands_at: {north: 900}
config: {ground_station.timeout: 3s}
checker: true
steps: [{when: {north_m: over 260}, do: ground_station_lost}]
expect: {first_action: return/ground_station, landed_at: {north: 900}}
