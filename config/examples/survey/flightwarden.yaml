authority: command
fence:
  keep_in: [site.geojson]
  ceiling_agl_m: 120
terrain:
  files: [hill.tif]
  clearance_m: 20
battery:
  endurance: 25m
