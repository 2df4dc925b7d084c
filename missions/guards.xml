<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4">
  <BehaviorTree ID="ContinueFlight">
    <ReactiveFallback>
      <ReactiveSequence name="guarded">
        <SubTree ID="Guards"/>
        <SubTree ID="Mission"/>
      </ReactiveSequence>
      <SubTree ID="Recovery"/>
    </ReactiveFallback>
  </BehaviorTree>

  <!-- A guard that fails ends the mission, and Recovery chooses what follows. The last is for the causes of a return that have no guard of their own. -->
  <BehaviorTree ID="Guards">
    <ReactiveSequence>
      <Inverter>
        <IsLatched latch="mission-abandoned"/>
      </Inverter>
      <IsLocalizationValid/>
      <IsWithinGeofence/>
      <IsEnergyForReturnAvailable/>
      <IsCommunicationAlive/>
      <IsWeatherFlyable/>
      <Inverter>
        <IsReturnRequired except="energy ground_station wind"/>
      </Inverter>
    </ReactiveSequence>
  </BehaviorTree>

  <BehaviorTree ID="Mission">
    <ReactiveFallback>
      <ReactiveSequence name="warning">
        <IsWarning causes="corner position_degraded"/>
        <SubTree ID="Slow"/>
      </ReactiveSequence>
      <ExecuteMission/>
    </ReactiveFallback>
  </BehaviorTree>

  <BehaviorTree ID="Slow">
    <KeepRunningUntilFailure>
      <ForceSuccess>
        <Parallel success_policy="SUCCESS_ALL" failure_policy="FAILURE_ALL">
          <ReduceSpeed/>
          <LogWarning/>
        </Parallel>
      </ForceSuccess>
    </KeepRunningUntilFailure>
  </BehaviorTree>
</root>
