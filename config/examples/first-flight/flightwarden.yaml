link: udpin://127.0.0.1:14540
authority: command
fence:
  keep_in: [field.geojson]
battery:
  endurance: 20m
