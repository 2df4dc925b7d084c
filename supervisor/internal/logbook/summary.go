package logbook

import (
	"cmp"
	"slices"

	"github.com/flightwarden/flightwarden/supervisor/internal/debrief"
	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// maxClosest is how many close calls are ranked. Every flight still has its row.
const maxClosest = 10

// Summary is the whole book in figures.
type Summary struct {
	Logs       int `json:"logs"`
	Unreadable int `json:"unreadable"`
	PassedOver int `json:"passed_over"` // files that are no logs
	Copies     int `json:"copies"`      // of other logs
	Frames     int `json:"frames"`

	Flights     int        `json:"flights"`
	AirborneS   web.Number `json:"airborne_s"`
	FarthestM   web.Number `json:"farthest_m"`
	HighestM    web.Number `json:"highest_m"`
	EndingInAir int        `json:"ending_in_air"`
	// SupervisedS is the time in the air of multicopters, over which the rates are taken.
	SupervisedS web.Number `json:"supervised_s"`

	FlightsWithAction    int            `json:"flights_with_action"`
	Interventions        []Intervention `json:"interventions"`
	InterventionsPerHour web.Number     `json:"interventions_per_hour"`
	ClosestCalls         []string       `json:"closest_calls"` // by the flights' names

	// Failsafes counts the real ones, and FailsafesPreceded those before which the supervisor had acted.
	Failsafes         int        `json:"failsafes"`
	FailsafesPreceded int        `json:"failsafes_preceded"`
	MedianLeadS       web.Number `json:"median_lead_s"` // over those

	// NotJudged and PartlyJudged count flights by what they lack.
	NotJudged    map[string]int `json:"not_judged"`
	PartlyJudged map[string]int `json:"partly_judged"`
	// Differing counts the flights on which the second config acts otherwise. It is nil without one.
	Differing *int `json:"differing,omitempty"`
}

// Intervention counts an action for one cause. It counts once in a flight, because a recorded aircraft does not
// obey, and so meets the same cause again and again.
type Intervention struct {
	Action  string     `json:"action"`
	Cause   string     `json:"cause"`
	Flights int        `json:"flights"`
	PerHour web.Number `json:"per_hour"`
}

func (b *Book) sumUp(compared bool) {
	s := &b.Summary
	s.NotJudged, s.PartlyJudged, s.Interventions, s.ClosestCalls = map[string]int{}, map[string]int{}, []Intervention{}, []string{}
	for _, log := range b.Logs {
		switch {
		case log.Error != "":
			s.Unreadable++
		case log.CopyOf != "":
			s.Copies++
		default:
			s.Logs++
		}
	}
	var leadsS []web.Number
	for _, f := range b.Flights {
		s.add(f)
		for _, failsafe := range f.Failsafes {
			if s.Failsafes++; failsafe.LeadS > 0 {
				leadsS = append(leadsS, failsafe.LeadS)
			}
		}
	}
	s.FailsafesPreceded, s.MedianLeadS = len(leadsS), median(leadsS)
	s.FarthestM = greatest(known(b.Flights, func(f *Flight) web.Number { return f.FarthestM }))
	s.HighestM = greatest(known(b.Flights, func(f *Flight) web.Number { return f.HighestM }))

	total, hours := 0, s.SupervisedS/3600
	for i := range s.Interventions {
		one := &s.Interventions[i]
		total, one.PerHour = total+one.Flights, web.Number(one.Flights)/hours
	}
	s.InterventionsPerHour = web.Number(total) / hours
	slices.SortStableFunc(s.Interventions, func(x, y Intervention) int { return cmp.Compare(y.Flights, x.Flights) })
	for _, f := range b.closestCalls() {
		s.ClosestCalls = append(s.ClosestCalls, f.Name)
	}
	if compared {
		s.Differing = new(len(b.differing()))
	}
}

func (s *Summary) add(f *Flight) {
	if s.Flights, s.AirborneS = s.Flights+1, s.AirborneS+f.AirborneS; f.Supervised {
		s.SupervisedS += f.AirborneS
	}
	for _, topic := range f.NotJudged {
		s.NotJudged[topic]++
	}
	for _, topic := range f.PartlyJudged {
		s.PartlyJudged[topic]++
	}
	if f.EndsInAir {
		s.EndingInAir++
	}
	if len(f.Actions) > 0 {
		s.FlightsWithAction++
	}
	for _, a := range firstOfEach(f.Actions) {
		i := slices.IndexFunc(s.Interventions, func(one Intervention) bool { return one.Action == a.Action && one.Cause == a.Cause })
		if i < 0 {
			i, s.Interventions = len(s.Interventions), append(s.Interventions, Intervention{Action: a.Action, Cause: a.Cause})
		}
		s.Interventions[i].Flights++
	}
}

func (b *Book) closestCalls() []*Flight { return b.closest[:min(len(b.closest), maxClosest)] }

func (b *Book) differing() []*Flight {
	return slices.DeleteFunc(slices.Clone(b.Flights), func(f *Flight) bool { return !f.Differs })
}

// firstOfEach leaves out the repeats of an action for the same cause.
func firstOfEach(actions []debrief.Action) (first []debrief.Action) {
	for _, a := range actions {
		if !slices.ContainsFunc(first, func(b debrief.Action) bool { return a.Action == b.Action && a.Cause == b.Cause }) {
			first = append(first, a)
		}
	}
	return first
}

// known returns a figure of each flight that has it.
func known(flights []*Flight, figure func(*Flight) web.Number) (values []web.Number) {
	for _, f := range flights {
		if x := figure(f); x.Known() {
			values = append(values, x)
		}
	}
	return values
}

// median takes the lower of the middle two, which is the cautious one for a capacity or a lead.
func median(values []web.Number) web.Number {
	if len(values) == 0 {
		return debrief.Unknown
	}
	return slices.Sorted(slices.Values(values))[(len(values)-1)/2]
}

func greatest(values []web.Number) web.Number {
	if len(values) == 0 {
		return debrief.Unknown
	}
	return slices.Max(values)
}
