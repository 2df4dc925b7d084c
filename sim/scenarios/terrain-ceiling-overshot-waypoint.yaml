version: 1
title: An aircraft that swings back over falling ground is held under a ceiling above ground
firmware: px4
seed: 2450582571
home: {lat: -45.1, lon: 179.9995, height_amsl_m: 2144.48}
vehicle:
  speed_mps: 12.92
  payload_kg: 0.31
  battery: {capacity_mah: 3070, charge: 1, cells: 8, resistance: 0.86}
  failsafes: {fence: land, ground_station: land}
  params:
    px4:
      COM_DL_LOSS_T: 15
      NAV_DLL_ACT: 2
hills: [{north: 1081.58, east: -974.2, height_m: 176, width_m: 400, length_m: 199.34, bearing_deg: 60.27}, {north: -37.55, east: 273.49, height_m: 54.4, width_m: 400, length_m: 397.86, bearing_deg: 175.59}, {north: 160.53, east: -131.82, height_m: -51.55, width_m: 390.51}]
hills_known: true
mission: [{north: 15.38, east: -25.76, up: 42.69}, {north: 30.76, east: -51.52, up: 41.89}, {north: 46.14, east: -77.27, up: 36.86}, {north: 61.52, east: -103.03, up: 28.55}, {north: 76.9, east: -128.79, up: 19.19}, {north: 92.27, east: -154.55, up: 11.18}, {north: 107.65, east: -180.31, up: 10.97}, {north: 123.03, east: -206.06, up: 18.9}, {north: 138.41, east: -231.82, up: 28.25}, {north: 153.79, east: -257.58, up: 32.16, land: true, drop_kg: 0.31}, {north: 179.19, east: -267.51, up: 36.73}, {north: 204.59, east: -277.43, up: 40.65}, {north: 230, east: -287.36, up: 42.62}, {north: 255.4, east: -297.29, up: 42.69}, {north: 280.8, east: -307.22, up: 42.69}, {north: 306.2, east: -317.14, up: 42.69}, {north: 331.6, east: -327.07, up: 42.69}, {north: 357, east: -337, up: 42.69}, {north: 382.41, east: -346.93, up: 42.69}, {north: 407.81, east: -356.85, up: 42.69}, {north: 433.21, east: -366.78, up: 42.69}, {north: 443.04, east: -393.85, up: 58.79}, {north: 452.87, east: -420.93, up: 58.79}, {north: 462.7, east: -448, up: 58.79}, {north: 472.53, east: -475.08, up: 58.79}, {north: 482.36, east: -502.15, up: 58.79}, {north: 492.19, east: -529.23, up: 58.79}, {north: 502.02, east: -556.3, up: 58.79}, {north: 511.85, east: -583.38, up: 58.79}, {north: 521.68, east: -610.45, up: 58.79}, {north: 547.55, east: -619.1, up: 28}, {north: 573.41, east: -627.74, up: 28}, {north: 599.28, east: -636.39, up: 28}, {north: 625.15, east: -645.03, up: 28}, {north: 651.01, east: -653.68, up: 28}, {north: 676.88, east: -662.32, up: 28}, {north: 702.74, east: -670.97, up: 28}, {north: 728.61, east: -679.61, up: 28}, {north: 754.48, east: -688.26, up: 28}, {north: 780.34, east: -696.9, up: 28}, {north: 806.21, east: -705.55, up: 28}, {north: 831.9, east: -721.04, up: 43.67}, {north: 857.59, east: -736.53, up: 43.67}, {north: 883.29, east: -752.02, up: 43.67}, {north: 908.98, east: -767.51, up: 43.67}, {north: 934.67, east: -783, up: 44.3}, {north: 960.36, east: -798.48, up: 58.57}, {north: 986.05, east: -813.97, up: 88.77}, {north: 1011.75, east: -829.46, up: 128.32}, {north: 1037.44, east: -844.95, up: 168.59}, {north: 1063.13, east: -860.44, up: 199.93}, {north: 1084.4, east: -881.59, up: 217.4}, {north: 1105.68, east: -902.75, up: 219.67}, {north: 1126.95, east: -923.9, up: 219.67}, {north: 1148.22, east: -945.05, up: 217.41}, {north: 1169.49, east: -966.21, up: 199.99}, {north: 1190.77, east: -987.36, up: 168.67}, {north: 1212.04, east: -1008.51, up: 129.81}, {north: 1233.31, east: -1029.66, up: 91.35}, {north: 1254.59, east: -1050.82, up: 61.08}, {north: 1275.86, east: -1071.97, up: 45.17}, {north: 1298, east: -1084.14, up: 43.67}, {north: 1320.14, east: -1096.3, up: 43.67}, {north: 1342.27, east: -1108.47, up: 43.67}, {north: 1364.41, east: -1120.63, up: 43.67}, {north: 1379.32, east: -1143.47, up: 43.67}, {north: 1394.22, east: -1166.31, up: 43.67}, {north: 1409.13, east: -1189.15, up: 43.67}, {north: 1424.04, east: -1211.99, up: 43.67}, {north: 1438.94, east: -1234.83, up: 43.67}, {north: 1453.85, east: -1257.66, up: 43.67}, {north: 1468.75, east: -1280.5, up: 43.67}, {north: 1483.66, east: -1303.34, up: 43.67}, {north: 1498.57, east: -1326.18, up: 43.67}, {north: 1513.47, east: -1349.02, up: 43.67}, {north: 1528.38, east: -1371.86, up: 43.67}, {north: 1541.65, east: -1398.77, up: 28}, {north: 1554.92, east: -1425.67, up: 28}, {north: 1568.19, east: -1452.58, up: 28}, {north: 1581.46, east: -1479.48, up: 28}, {north: 1594.74, east: -1506.39, up: 28}, {north: 1608.01, east: -1533.29, up: 28}, {north: 1621.28, east: -1560.2, up: 28}, {north: 1634.55, east: -1587.1, up: 28}, {north: 1647.82, east: -1614.01, up: 28}, {north: 1661.09, east: -1640.91, up: 28}, {north: 1687.04, east: -1649.3, up: 28}, {north: 1712.99, east: -1657.68, up: 28}, {north: 1738.95, east: -1666.07, up: 28}, {north: 1764.9, east: -1674.45, up: 28}, {north: 1790.85, east: -1682.84, up: 28}, {north: 1816.8, east: -1691.22, up: 28}, {north: 1842.75, east: -1699.61, up: 28}, {north: 1868.7, east: -1707.99, up: 28}, {north: 1894.66, east: -1716.38, up: 28}, {north: 1920.61, east: -1724.76, up: 28}, {north: 1946.56, east: -1733.15, up: 28}, {north: 1956.38, east: -1758.59, up: 28}, {north: 1966.19, east: -1784.04, up: 28}, {north: 1976.01, east: -1809.48, up: 28}, {north: 1985.83, east: -1834.93, up: 28}, {north: 1995.65, east: -1860.37, up: 28}, {north: 2005.46, east: -1885.82, up: 28}, {north: 2015.28, east: -1911.26, up: 28}, {north: 2025.1, east: -1936.71, up: 28}, {north: 2034.92, east: -1962.15, up: 28}, {north: 2044.73, east: -1987.6, up: 28}, {north: 2054.55, east: -2013.04, up: 28}, {north: 2070.47, east: -2029.84, up: 28}, {north: 2086.38, east: -2046.64, up: 28}, {north: 2112.87, east: -2053.76, up: 28}, {north: 2139.35, east: -2060.88, up: 28}, {north: 2165.84, east: -2067.99, up: 28}, {north: 2192.33, east: -2075.11, up: 28}, {north: 2218.82, east: -2082.23, up: 28}, {north: 2245.3, east: -2089.35, up: 28}, {north: 2271.79, east: -2096.47, up: 28}, {north: 2298.28, east: -2103.58, up: 28}, {north: 2324.76, east: -2110.7, up: 28}, {north: 2351.25, east: -2117.82, up: 28}]
lands_at: {north: 2351.25, east: -2117.82}
fence:
  - polygon: [{north: -154.4, east: -6.62}, {north: -6.62, east: 154.4}, {north: 2414.76, east: -2067.86}, {north: 2266.98, east: -2228.88}]
    in_file: true
landing_zones:
  - name: meadow
    north: 1197.04
    east: -994.66
  - name: depot
    north: 1938.97
    east: -1731.54
    base: true
config:
  fence.ceiling_agl_m: "97.67"
  fence.ceiling_m: "226.8"
checker: true
expect: {first_action: hold/ceiling, highest_agl_m: under 97.6}
