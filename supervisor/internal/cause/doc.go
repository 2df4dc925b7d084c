// Package cause describes every reason that the supervisor has to act. The tree's XML
// says which action each leads to.
//
// # Adding a cause
//
//  1. Add a constant beside those with the same action. Later constants are reported first. Add its row to table,
//     with a GCS text of at most 35 characters (28 for a diversion, 10 for a landing).
//  2. In package assess, call a.Causes.Put from the update that has the measurements. Debounce it with a
//     bt.Persistence.
//  3. Add its name to the trigger's causes: in missions/landings.xml to land or divert, recovery.xml to return, or
//     guards.xml to slow. For a hold that is never resumed from, add it to Airspace instead.
//  4. Add a scenario, and a row in docs/decisions.md.
//
// The tests of package policy fail if the XML and the table disagree.
package cause
