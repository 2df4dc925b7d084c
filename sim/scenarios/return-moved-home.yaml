version: 1
title: A return follows a moved home, and the move is announced
home: {height_amsl_m: -20}
mission: {north: 3000, up: 30}
steps:
  - {when: {from_home_m: over 600}, do: ground_station_lost}
  - {after: 30s, do: {move_home: {east: 150}}, expect: {action: return/ground_station, north_m: over 200}}
expect:
  landed_at: {east: 150}
  logged: {Home has moved: 1}
