package debrief

import (
	"fmt"
	"math"
	"strings"

	"github.com/flightwarden/flightwarden/supervisor/internal/web"
)

// Clock words seconds as 1:05 or 1:01:05.
func Clock(t web.Number) string {
	s := int(math.Round(float64(t)))
	if s >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", s/3600, s/60%60, s%60)
	}
	return fmt.Sprintf("%d:%02d", s/60, s%60)
}

// DescribeEndInAir words the end of a log that shows no landing.
func DescribeEndInAir(t web.Number) string { return "log ends in the air at " + Clock(t) }

// DescribeGaps words what was not judged, or returns "".
func DescribeGaps(never, partly []string) string {
	var sentences []string
	if len(never) > 0 {
		sentences = append(sentences, "Not judged: "+TopicWords(never))
	}
	if len(partly) > 0 {
		sentences = append(sentences, "Judged only in part: "+TopicWords(partly))
	}
	return strings.Join(sentences, ". ")
}

// TopicWords lists topics for people. The fence is called the boundary, since a ceiling may be judged without one.
func TopicWords(topics []string) string {
	if len(topics) == topicCount {
		return "everything"
	}
	return strings.NewReplacer("_", " ", "gnss", "GNSS", "fence", "boundary").Replace(strings.Join(topics, ", "))
}
