version: 1
title: A lasting gale is not waited out where the drift would make the landing worse
vehicle: {high_drag: true}
mission: {north: 850, up: 60}
steps: {when: {north_m: over 300}, within: 3m, do: {wind: {north: 16}}}
expect: {action: land/no_site, charge: over 0.5}
cases:
  - {title: upwind of a town, no_land: {box: {south: 1000, north: 6000, west: -3000, east: 3000}}, expect: {no_land_m: over 0}}
  - {title: upwind of the fence, fence: {box: {south: -100, north: 1000, west: -800, east: 800}}, expect: {closest_m: over 10}}
  - {title: or for long over a town, no_land: {box: {south: 60, north: 19000, west: -9000, east: 9000}}}
  - title: or upwind of a ridge that the model shows
    firmware: ardupilot # this mission turns into the gale by itself, after which PX4 cannot land
    mission: {north: 500, up: 30}
    hills: {north: 750, height_m: 90, width_m: 400, length_m: 1500, bearing_deg: 90}
    hills_known: true
    steps: {when: {north_m: over 450}, within: 3m, do: {wind: {north: 12}}}
