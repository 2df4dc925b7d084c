version: 1
title: A destination that can be reached only over the ceiling gives way to home
about: The ground is unknown, so the way on would have to be as high as the mission plans.
mission: [{north: 900, up: 30}, {north: 1100, up: 70}, {north: 1300, up: 30}]
lands_at: {north: 1400}
config: {fence.ceiling_m: 45}
expect: {first_action: hold/ceiling, landed_at: home, highest_m: under 40.5}
