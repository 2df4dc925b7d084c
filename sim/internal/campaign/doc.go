// Package campaign draws random flights from a seed, flies each with and without the
// supervisor, and counts the checker's verdicts.
//
// # What is drawn
//
//   - The fence is circular, rectangular or concave, at -20 to 2,500 m AMSL, with up to two keep-outs and often a
//     ceiling. Half of the fields have hills, and a third have no-land areas.
//   - Missions fly at 5 to 15 m/s. Half pass within 6 m of the fence buffer, and 35% cross the fence or ceiling.
//     A third land away from home.
//   - The aircraft runs PX4 or ArduCopter, with varied payload, drag, wind and failsafes. 60% have non-default
//     parameters.
//   - The battery has 3 to 14 cells of LiPo, LiHV or Li-ion. A fifth are near the energy margin, and a fifth are
//     short of it.
//   - Nine aircraft in ten have made 1 to 10 earlier flights, which landed with 20 to 60% and stayed switched on for
//     5 to 120 s. Those packs differ from today's by up to 15% in resistance and load, and one in twenty was worn.
//     One circuit in calm air, with no payload, stands for what each showed of the aircraft's power.
//   - 60% of flights have faults in the GPS, links, battery or wind, a takeover, a reboot, or a restart of the
//     supervisor.
package campaign
