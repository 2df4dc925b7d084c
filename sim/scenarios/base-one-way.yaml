version: 1
title: A one-way flight beyond the range of a return is left alone
about: The point of no return is announced before it comes, and nothing happens at it.
mission: [{north: 1000, up: 60}, {north: 2000, up: 60}, {north: 3000, up: 60}, {north: 4000, up: 60}, {north: 5000, up: 60}, {north: 6000, up: 60}]
lands_at: {north: 6000}
vehicle: {battery: {capacity_mah: 4300}}
checker: true
expect:
  commands: []
  actions: []
  heard: {"Point of no return in [56]. s": 1, "Past the point of no return: on to destination": 1}
  charge: 0.35 to 0.5
  landed_at: {north: 6000}
