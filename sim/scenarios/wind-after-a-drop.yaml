version: 1
title: The steeper tilt of an aircraft that has dropped its load is not taken for a gale
firmware: px4
vehicle: {speed_mps: 12, payload_kg: 0.75}
wind: {north: 5.6, east: -4.5}
mission: {north: -88, east: 45, up: 43, land: true, drop_kg: 0.75}
lands_at: {north: -67, east: -68}
config: {terrain.flat: true}
expect: {actions: [], landed_at: {north: -67, east: -68}}
