<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4">
  <!-- A cause that fails a guard and is not listed here leads to a hold. -->
  <!-- The latch fails the guards from then on, so the mission is not resumed when the cause clears. -->
  <BehaviorTree ID="Recovery">
    <ReactiveFallback>
      <Sequence name="return">
        <IsReturnRequired causes="energy ground_station wind failsafe_return failsafe_detour illegal_return return_to_no_land mission_to_no_land fence_contested hold_failed hold_unanswered"/>
        <SetLatch latch="mission-abandoned"/>
        <SubTree ID="Return"/>
      </Sequence>
      <Sequence name="final-hold">
        <IsHoldFinal/>
        <SetLatch latch="mission-abandoned"/>
        <SubTree ID="Hold"/>
      </Sequence>
      <SubTree ID="Hold"/>
    </ReactiveFallback>
  </BehaviorTree>

  <BehaviorTree ID="Return">
    <KeepRunningUntilFailure>
      <ForceSuccess>
        <Parallel success_policy="SUCCESS_ALL" failure_policy="FAILURE_ALL">
          <ReturnToBase/>
          <SendAlert/>
        </Parallel>
      </ForceSuccess>
    </KeepRunningUntilFailure>
  </BehaviorTree>

  <BehaviorTree ID="Hold">
    <KeepRunningUntilFailure>
      <ForceSuccess>
        <Parallel success_policy="SUCCESS_ALL" failure_policy="FAILURE_ALL">
          <EmergencyStop/>
          <SendAlert/>
        </Parallel>
      </ForceSuccess>
    </KeepRunningUntilFailure>
  </BehaviorTree>
</root>
