package policy

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestABranchThatIsNeverTickedIsNamedOnce(t *testing.T) {
	dead := within("Sequence", "<AlwaysFailure/>", within(`Sequence name="dead"`, "<LogWarning/><SendAlert/>"))
	Verdict := verdictOn(t, "Flightwarden", withRule(dead))
	require.True(t, Verdict.Proven(), Verdict)
	require.Len(t, Verdict.Warnings, 1)
	require.Regexp(t, `dead.*tree.xml:1.* is never ticked`, Verdict.Warnings[0])
}
