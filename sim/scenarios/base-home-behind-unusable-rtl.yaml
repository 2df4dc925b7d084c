version: 1
title: A return to the destination that would hit a hill does not hide a home that is near
about: Energy is kept for the way that would be flown, which is our legs over the hill, and those lack the margin.
firmware: px4
vehicle: {battery: {capacity_mah: 2000}, params: {px4: {RTL_TYPE: 1}}}
hills: {north: 700, height_m: 120, width_m: 700, length_m: 3000, bearing_deg: 90}
hills_known: true
mission: [{north: 250, up: 30}, {north: 600, east: 300, up: 150}, {north: 800, east: 300, up: 150}, {north: 1500, east: 600, up: 30}]
lands_at: {north: 1600}
ends_in_flight: true
steps: {when: {north_m: over 200}, within: 2m}
expect: {sent: {any: none}, published: {FW_MARGIN: 150 to 300}}
