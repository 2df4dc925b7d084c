version: 1
title: Our traffic takes under half of a 57,600-baud radio
home: {height_amsl_m: 0}
mission: {north: 3000, up: 30}
fence: {box: {south: -200, north: 4000, west: -200, east: 200}}
steps:
  - {when: {from_home_m: over 1500}, do: {drain_to: 0.08}}
expect:
  peak_bytes_per_s: under 2880
  heard: {MAYDAY: some} # our busiest time
