version: 1
title: A landing zone that is a base carries the flight beyond the range of home
mission: [{north: 4500, up: 40}, {north: 4500, east: 600, up: 40}, {north: 4500, east: -600, up: 40}, {north: 4500, east: 600, up: 40}, {north: 4500, east: -600, up: 40}]
vehicle: {battery: {capacity_mah: 4500}}
landing_zones: [{name: depot, north: 4400, base: true}]
expect:
  first_action: return/energy
  heard: {"Energy low: going to depot": 1, PAN-PAN: 0}
  landed_at: {north: 4400}
