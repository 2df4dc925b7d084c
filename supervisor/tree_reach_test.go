package supervisor

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestABranchThatIsNeverTickedIsNamedOnce(t *testing.T) {
	dead := within("Sequence", "<AlwaysFailure/>", within(`Sequence name="dead"`, "<LogWarning/><SendAlert/>"))
	verdict := verdictOn(t, "Flightwarden", withRule(dead))
	require.True(t, verdict.Proven(), verdict)
	require.Len(t, verdict.Warnings, 1)
	require.Regexp(t, `dead.*tree.xml:1.* is never ticked`, verdict.Warnings[0])
}
