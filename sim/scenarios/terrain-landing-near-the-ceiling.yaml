version: 1
title: A destination whose stated altitude leaves no way in under the ceiling is given up for home
hills: {north: 900, height_m: 66, width_m: 400}
mission: [{north: 500, up: 30}, {north: 700, up: 75}, {north: 900, up: 75}]
lands_at: {north: 900, up: 66}
config: {fence.ceiling_m: 70}
checker: true
expect: {first_action: hold/ceiling, landed_at: home, heard: {"Site above the ceiling, not used: destination": 1}}
