version: 1
title: A program on board that poses as a ground station does not hide the loss of the real one
mission: {north: 800, up: 15}
steps:
  - {when: {from_home_m: over 30}, do: companion_poses_as_station}
  - {when: {from_home_m: over 100}, do: ground_station_lost, expect: {heard: {poses as a ground station: 1}}}
  - {when: {action: return/ground_station}, within: 12s}
expect:
  landed_at: home
