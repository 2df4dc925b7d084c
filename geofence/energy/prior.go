package energy

import "math"

// prior is what is believed of an aircraft before it has flown, in fractions of its hover power.
type prior struct {
	mean Load
	// Each term departs from the mean on its own, by this standard deviation.
	sigma Load
	// Terms also depart together, by one standard deviation of each cause. So a climb tells
	// something of the descent to come, and a cruise at one speed something of the others.
	efficiency, downwash Load
}

// typical is an ordinary multicopter. Its lift is from momentum theory, by which speed saves about a third
// of the power before drag takes it back. Its climb, descent and work, and the size of the two causes,
// are fitted to real flights. The sigmas leave room for other airframes.
var typical = prior{
	mean:  Load{1, 0.044, -0.046, -0.3, 0.06},
	sigma: Load{0, 0.01, 0.005, 0.05, 0.02},
	// Where a hover is cheap, as on large rotors or in a wind, height and drag count for more beside it.
	efficiency: Load{0, 0.013, -0.021, 0, 0.017},
	// Where the downwash is slow, speed saves more, and work counts for more.
	downwash: Load{0, 0, 0, -0.11, 0.033},
}

// covariance returns that of two terms. It includes the hover power itself, which is first taken from one sample.
func (p *prior) covariance(i, j int) float64 {
	const hoverSigma = 0.5
	c := hoverSigma*hoverSigma*p.mean[i]*p.mean[j] + p.efficiency[i]*p.efficiency[j] + p.downwash[i]*p.downwash[j]
	if i == j {
		c += p.sigma[i] * p.sigma[i]
	}
	return c
}

// around moves the mean to a curve, unless that is zero. One that no multicopter has is brought back within reason.
func (p prior) around(curve Load) prior {
	const mostSigmas = 2.5
	if curve == (Load{}) {
		return p
	}
	for i := 1; i < terms; i++ {
		mostChange := mostSigmas * math.Sqrt(p.sigma[i]*p.sigma[i]+p.efficiency[i]*p.efficiency[i]+p.downwash[i]*p.downwash[i])
		p.mean[i] += min(max(curve[i]-p.mean[i], -mostChange), mostChange)
	}
	return p
}
