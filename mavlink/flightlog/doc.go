// Package flightlog reads a flight's log as the timed MAVLink frames that its autopilot would have sent, so
// that one core judges a live flight and a logged one alike.
//
// # What is read
//
// Each item gives the ULog topics, and then the DataFlash messages. Parameters and status texts are read from both.
//
//   - Airframe and version: vehicle_status and ver_sw_release; the banner, VER and FRAME_CLASS.
//   - Mode, arming and failsafes: vehicle_status and event; MODE, EV, ARM and ERR.
//   - Landed state: vehicle_land_detected; EV.
//   - Position and velocity: vehicle_global_position and vehicle_local_position; POS and the active EKF core, or GPS
//     up to Copter 3.2.
//   - Home: home_position; ORGN, or the arming position.
//   - EKF status and wind: estimator_status and wind; XKF, NKF or EKF, from Copter 3.3.
//   - GNSS and date: vehicle_gps_position or sensor_gps; GPS and GPA.
//   - Batteries: battery_status; BAT or CURR.
//   - Throttle and attitude: vehicle_thrust_setpoint or actuator_controls_0, and vehicle_attitude; CTUN and ATT.
//   - Height AGL: distance_sensor; RFND and TERR.
//   - Sticks: input_rc; RCIN.
//   - GCS link: telemetry_status or vehicle_status; MAV in Copter 4.7, and before that only the GCS failsafe.
//   - Target: position_setpoint_triplet; none.
//   - Mission: only the current item's number; CMD and MISE.
//   - Fence shapes and rally points: none; FNCE and RALY.
//
// A mission, fence or rally list is ignored if it lacks an item or has over 5,000.
package flightlog
