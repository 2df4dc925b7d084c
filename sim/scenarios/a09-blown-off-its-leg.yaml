version: 1
title: An aircraft that is blown off its leg towards a keep-out is stopped, and sets out again
firmware: ardupilot
home: {height_amsl_m: 488}
vehicle: {high_drag: true}
config: {terrain.flat: true} # so that the leg runs beside the zone, and not back along the track
fence: {keep_out: true, box: {south: 150, north: 350, west: -180, east: 60}}
mission: [{east: 100, up: 15}, {north: 450, east: 100, up: 15}, {north: 450, up: 15}, {north: 3000, up: 15}]
steps:
  - {when: {from_home_m: over 520}, do: ground_station_lost}
  - {name: gust, when: {north_m: under 300}, do: {wind: {east: -12}}}
  - {when: {east_m: under 63.5}, within: 10s, do: {wind: {}}}
  - {after: 1s, expect: {since: gust, sent: {any: some}}}
expect:
  landed_at: home
  closest_m: 1 to 3.5 # the gust beats the airspeed, and lasts until the aircraft is 3.5 m from the zone
