version: 1
title: A return to a rally point does not climb for a hill that the mission meets far beyond it
firmware: ardupilot
vehicle: {params: {ardupilot: {FENCE_ALT_MAX: 1000}}}
mission: [{north: 600, up: 30}, {north: 900, up: 150}]
lands_at: {north: 2000}
rally: {north: 220, east: 20, up: 30}
config: {ground_station.timeout: 5s}
steps: {when: {north_m: over 90}, do: ground_station_lost}
expect: {first_action: return/ground_station, landed_at: {north: 220, east: 20}, highest_m: under 40}
