link: serial:///dev/ttyAMA0:921600
authority: observe
state_dir: /var/lib/flightwarden
fence:
  keep_in: [field.geojson]
battery:
  cells: 4
  endurance: 20m
