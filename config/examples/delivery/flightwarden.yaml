authority: command
fence:
  keep_in:
    - {file: sora.kml, only: [Flight Geography]}
  keep_out:
    - {file: sora.kml, only: ["*NFZ*"]}
  ceiling_agl_m: 120
terrain:
  flat: true
no_land:
  - {file: ground.geojson, width_m: 30}
battery:
  endurance: 15m
