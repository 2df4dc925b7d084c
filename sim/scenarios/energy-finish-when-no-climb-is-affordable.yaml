version: 1
title: A mission on its last leg home is left to finish when the climb for unknown ground can no longer be afforded
firmware: px4
vehicle: {speed_mps: 8}
mission: [{north: 200, up: 130}, {north: 200, east: 300, up: 25}, {east: 200, up: 25}]
checker: true
steps: {when: {north_m: under 5, east_m: 100 to 150}, do: {drain_to: 0.11}}
expect: {first_action: return/energy, commands: [], landed_at: home}
