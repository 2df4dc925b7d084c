<root BTCPP_format="4">
  <BehaviorTree ID="Main">
    <ReactiveFallback>
      <SubTree ID="Landings"/>
      <Sequence>
        <IsAloftFor name="Too long" minutes="20"/>
        <SubTree ID="Return"/>
      </Sequence>
      <SubTree ID="ContinueFlight"/>
    </ReactiveFallback>
  </BehaviorTree>
</root>
